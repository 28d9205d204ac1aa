import click

from archline.commands.storing import file_argument, refusals
from archline.console import show
from archline.hooks.store import Store


@click.command("rev")
@file_argument
def command(file: str) -> None:
    """Print a graph file's rev: a hash of its bytes."""
    with refusals(file):
        show(Store(file).rev() + "\n")
