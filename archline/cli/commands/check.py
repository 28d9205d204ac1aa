import click

from archline.app.check import CheckRequest, check_staged, check_working_tree
from archline.cli.checking import conclude, tell_of_skipped, with_tools
from archline.cli.console import ExitCode
from archline.cli.outside import outside_options
from archline.cli.reporting import report_options
from archline.cli.sessions import session_with_progress


@click.command("check")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--staged", is_flag=True, help="Judge the index, and only what its change affects.")
@click.option("--skipped", is_flag=True, help="List the diagrams that are not judged, and why.")
@report_options
@outside_options
def command(
    paths: tuple[str, ...],
    staged: bool,
    skipped: bool,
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
    """Check the diagrams, the rules and the code's imports.

    With no PATH, checks the whole repository, less what git ignores.
    """
    request = CheckRequest(paths, fix=fix, matrix=matrix, since=since, policy=policy)
    check = check_staged if staged else check_working_tree
    with session_with_progress(paths, use_cache=not no_cache) as session:
        result = check(session, with_tools(session, request, sarif_names, linters))
    if skipped or not staged:
        tell_of_skipped(result.report, format, in_full=skipped)
    return conclude(result, format, fail_on, at_commit=staged)
