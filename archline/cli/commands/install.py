import click

from archline.cli.console import tell
from archline.hooks.install.git_hooks import install_git_hooks, install_merge_driver
from archline.hooks.workspace import Workspace


@click.command("install")
@click.option(
    "--git-hook",
    is_flag=True,
    help="Also add plain git hooks that run `check --staged`, for use without pre-commit.",
)
def command(git_hook: bool) -> None:
    """Set this clone up to merge graphs by record."""
    git = Workspace.around().require_git("install")
    # The hooks go first: when they are refused, nothing at all is installed.
    for path in install_git_hooks(git) if git_hook else ():
        tell(f"Installed {path}.")
    is_new = install_merge_driver(git)
    tell("Installed the merge driver in this clone.")
    if is_new:
        tell("Updated .gitattributes; commit it.")
