import click

from archline.app.starting.install import install_git_hooks
from archline.cli.console import tell
from archline.cli.installing import install_driver
from archline.cli.sessions import current_session


@click.command("install")
@click.option(
    "--git-hook",
    is_flag=True,
    help="Also add plain git hooks that run `check --staged`, for use without pre-commit.",
)
def command(git_hook: bool) -> None:
    """Set up git's merge driver for graphs, in this clone.

    For the pre-commit hook, run `archline init --install`.
    """
    session = current_session()
    # The hooks go first: when they are refused, nothing at all is installed.
    if git_hook:
        hooks = install_git_hooks(session)
        for name in hooks.names:
            tell(f"Installed {name}.")
        for warning in hooks.warnings:
            tell(f"Warning: {warning}.")
    install_driver(session)
