import click

from archline.app.install import install_git_hooks, install_merge_driver
from archline.canonical.base.wording import some
from archline.cli.console import tell
from archline.cli.sessions import current_session


@click.command("install")
@click.option(
    "--git-hook",
    is_flag=True,
    help="Also add plain git hooks that run `check --staged`, for use without pre-commit.",
)
def command(git_hook: bool) -> None:
    """Set this clone up to merge graphs by record."""
    session = current_session()
    # The hooks go first: when they are refused, nothing at all is installed.
    if git_hook:
        hooks = install_git_hooks(session)
        for name in hooks.names:
            tell(f"Installed {name}.")
        for warning in hooks.warnings:
            tell(f"Warning: {warning}.")
    driver = install_merge_driver(session)
    tell("Installed the merge driver in this clone.")
    if driver.changed_attributes:
        tell("Updated .gitattributes; commit it.")
    for attribute, paths in driver.overridden.items():
        tell(
            f"Warning: `{attribute}` overrides the driver for {some(paths)}. Look further down "
            ".gitattributes, in those of subfolders, and in .git/info/attributes."
        )
