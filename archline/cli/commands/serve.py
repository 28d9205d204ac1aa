import os
import sys

import click

from archline.cli.console import is_terminal, show, tell

DEFAULT_PORT = 7431


@click.command("serve", short_help="View and edit the diagrams in a browser.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes any free port.",
)
def command(port: int) -> None:
    """Serve the editor to a browser, and the graphs to programs, on this machine only.

    Prints the address, and runs until interrupted. Needs the `serve` extra.
    """
    from archline.server.app import serve  # `archline --help` imports every command

    serve(os.curdir, port, _announce)


def _announce(address: str) -> None:
    show(f"{address}\n")
    if is_terminal(sys.stderr):
        tell("Open that in a browser to see and edit the diagrams. Ctrl-C stops the server.")
