import os
import sys

import click

from archline.cli.console import is_terminal, show, tell

DEFAULT_PORT = 7431


@click.command("serve", short_help="Serve the editor page and the graphs, on loopback.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes any free port.",
)
def command(port: int) -> None:
    """Give a browser the editor page, and programs the store, on loopback until interrupted.

    Prints the address. Needs the `serve` extra.
    """
    from archline.server.app import serve  # `archline --help` imports every command

    serve(os.curdir, port, _announce)


def _announce(address: str) -> None:
    show(f"{address}\n")
    if is_terminal(sys.stderr):
        tell("Open that in a browser to see and edit the diagrams. Ctrl-C stops the server.")
