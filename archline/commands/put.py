import sys

import click

from archline.canonical.errors import MAX_FILE_BYTES
from archline.canonical.reader import parse_graph
from archline.commands.storing import file_argument, refusals
from archline.console import show
from archline.hooks.store import Store


@click.command("put")
@file_argument
@click.option("--rev", required=True, help="The rev that the graph was read at, or `new`.")
@click.option("--merge", is_flag=True, help="If the file has moved on, merge unless it conflicts.")
def command(file: str, rev: str, merge: bool) -> None:
    """Write the graph on standard input, unless that would undo someone's work.

    Prints the new rev. If the file is no longer at REV, writes nothing and exits 3.
    """
    with refusals("<stdin>", advice=", or pass --merge"):
        graph = parse_graph(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
        show(Store(file).put(graph, rev, merge=merge) + "\n")
