import click

from archline.cli.console import show
from archline.cli.storing import file_argument, refusals
from archline.hooks.store import Store


@click.command("rev")
@file_argument
def command(file: str) -> None:
    """Print a graph file's rev: a hash of its bytes."""
    with refusals(file):
        show(Store(file).rev() + "\n")
