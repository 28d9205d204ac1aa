import click

from archline.commands.storing import file_argument, refusals
from archline.console import tell
from archline.hooks.stale_remedies import Remedies


@click.command("accept", short_help="Record that a graph is meant to undo recent work.")
@file_argument
def command(file: str) -> None:
    """Record that a graph is meant as it is, though it undoes recent work.

    STALE_REV is then not raised for this exact content.
    """
    with refusals(file):
        Remedies(file, "accept").accept()
    tell(f"{file}: accepted as it is")
