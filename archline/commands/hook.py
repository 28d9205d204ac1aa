from typing import Any

import click

from archline.checking import hook
from archline.commands.reporting import report_options
from archline.console import ExitCode
from archline.hooks.runs import Options


@click.command("hook")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@report_options
def command(files: tuple[str, ...], format: str, fail_on: str, **options: Any) -> ExitCode:
    """Check a commit or a push, for pre-commit.

    Judges each FILE, and whatever else the staged change affects. Prints nothing when all is well.
    """
    return hook(files, Options(**options), format, fail_on)
