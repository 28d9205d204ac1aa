import click

from archline.app.store import get_graph
from archline.canonical.format.serialize import json_with_graph
from archline.cli.console import show
from archline.cli.sessions import session_for_file
from archline.cli.storing import file_argument, refusals


@click.command("get")
@file_argument
def command(file: str) -> None:
    """Print a graph and its rev, to change and `put` back.

    The output is {"rev": ..., "graph": ...}. The rev is a hash of the file's bytes.
    """
    with refusals(file):
        snapshot = get_graph(session_for_file(file), file)
    show(json_with_graph({"rev": snapshot.rev}, snapshot.graph))
