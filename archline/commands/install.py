import click

from archline.console import tell
from archline.hooks.install import install_git_hooks
from archline.hooks.workspace import Workspace


@click.command("install")
@click.option(
    "--git-hook",
    is_flag=True,
    help="Add plain git hooks that run `check --staged`, for use without pre-commit.",
)
def command(git_hook: bool) -> None:
    """Set this clone up to run archline."""
    if not git_hook:
        raise click.UsageError("say what to install: --git-hook")
    for path in install_git_hooks(Workspace.around().require_git("install")):
        tell(f"Installed {path}.")
