import click

from archline.app.store import current_rev
from archline.cli.console import show
from archline.cli.sessions import session_for_file
from archline.cli.storing import file_argument, refusals


@click.command("rev")
@file_argument
def command(file: str) -> None:
    """Print a graph file's rev: a hash of its bytes."""
    with refusals(file):
        rev = current_rev(session_for_file(file), file)
    show(rev + "\n")
