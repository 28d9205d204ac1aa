from typing import Any

import click

from archline.app.check import Options, check_staged, check_working_tree
from archline.cli.console import ExitCode, progress
from archline.cli.outcome import conclude
from archline.cli.reporting import report_options


@click.command("check")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--staged", is_flag=True, help="Judge the index, and only what its change affects.")
@report_options
def command(
    paths: tuple[str, ...], staged: bool, format: str, fail_on: str, **options: Any
) -> ExitCode:
    """Run every check.

    With no PATH, checks the whole repository, less what git ignores.
    """
    with progress() as step:
        run = check_staged if staged else check_working_tree
        outcome = run(paths, Options(progress=step, **options))
    return conclude(outcome, format, fail_on, at_commit=staged)
