import click

from archline.app.changes import change_of_hook
from archline.app.check import CheckRequest, judge_change
from archline.cli.checking import conclude, with_tools
from archline.cli.console import ExitCode
from archline.cli.outside import outside_options
from archline.cli.reporting import report_options
from archline.cli.sessions import session_with_progress


@click.command("hook")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@report_options
@outside_options
def command(
    files: tuple[str, ...],
    fix: bool,
    matrix: str | None,
    fail_on: str,
    format: str,
    since: str | None,
    policy: str | None,
    no_cache: bool,
    sarif_names: tuple[str, ...],
    linters: bool,
) -> ExitCode:
    """Check a commit or a push, for pre-commit.

    Judges each FILE, and whatever else the staged change affects. Prints nothing when all is well.
    """
    request = CheckRequest(files, fix=fix, matrix=matrix, since=since, policy=policy)
    with session_with_progress(use_cache=not no_cache) as session:
        request = with_tools(session, request, sarif_names, linters)
        pending = change_of_hook(session, files, matrix, since)
        if format == "text" and not request.tool_runs and pending.is_known_to_pass():
            return ExitCode.PASSED
        result = judge_change(session, request, pending)
    return conclude(result, format, fail_on, at_commit=True)
