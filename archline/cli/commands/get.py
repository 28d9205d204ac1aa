import click

from archline.canonical.format.serialize import json_with_graph
from archline.cli.console import show
from archline.cli.storing import file_argument, refusals
from archline.hooks.store import Store


@click.command("get")
@file_argument
def command(file: str) -> None:
    """Print {"rev": ..., "graph": ...}, to change and `put` back."""
    with refusals(file):
        rev, graph = Store(file).get()
    show(json_with_graph({"rev": rev}, graph))
