from typing import Any

import click

from archline.app.check import Options
from archline.cli.console import ExitCode
from archline.cli.outcome import hook
from archline.cli.reporting import report_options


@click.command("hook")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@report_options
def command(files: tuple[str, ...], format: str, fail_on: str, **options: Any) -> ExitCode:
    """Check a commit or a push, for pre-commit.

    Judges each FILE, and whatever else the staged change affects. Prints nothing when all is well.
    """
    return hook(files, Options(**options), format, fail_on)
