import click

from archline.commands.reporting import conclude, report_options
from archline.console import ExitCode, progress
from archline.hooks.runs import Options, run_hook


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
    with progress() as step:
        outcome = run_hook(files, Options(fix, matrix, step, not no_cache, since, policy))
    return conclude(outcome, format, fail_on, at_commit=True)
