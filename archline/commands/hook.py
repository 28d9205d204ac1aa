import click

from archline.checking import hook
from archline.commands.reporting import report_options
from archline.console import ExitCode
from archline.hooks.runs import Options


@click.command("hook")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@report_options
def command(
    files: tuple[str, ...],
    fix: bool,
    matrix: str | None,
    fail_on: str,
    format: str,
    since: str | None,
    policy: str | None,
    no_cache: bool,
) -> ExitCode:
    """Check a commit or a push, for pre-commit.

    Judges each FILE, and whatever else the staged change affects. Prints nothing when all is well.
    """
    options = Options(fix, matrix, use_cache=not no_cache, since=since, policy=policy)
    return hook(files, options, format, fail_on)
