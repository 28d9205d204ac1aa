import click

from archline.app.recover import accept
from archline.cli.console import tell
from archline.cli.sessions import session_for_file
from archline.cli.storing import file_argument, refusals


@click.command("accept", short_help="Let a graph that undoes recent work be committed.")
@file_argument
def command(file: str) -> None:
    """Record that a graph is meant as it is, though it undoes recent work.

    STALE_REV is then not raised for this exact content.
    """
    with refusals(file):
        accept(session_for_file(file), file)
    tell(f"{file}: accepted as it is")
