import click

from archline.app.check import CheckRequest
from archline.cli.checking import hook
from archline.cli.console import ExitCode
from archline.cli.outside import outside_options
from archline.cli.reporting import report_options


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
    return hook(
        request,
        format=format,
        fail_on=fail_on,
        use_cache=not no_cache,
        sarif_names=sarif_names,
        linters=linters,
    )
