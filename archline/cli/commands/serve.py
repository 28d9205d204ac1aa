import os

import click

from archline.cli.console import show

DEFAULT_PORT = 7431


@click.command("serve", short_help="Serve the graphs to editors, over HTTP on loopback.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes any free port.",
)
def command(port: int) -> None:
    """Give editors the store over HTTP, on loopback, until interrupted.

    Prints the address. Needs the `serve` extra.
    """
    from archline.server.app import serve  # `archline --help` imports every command

    serve(os.curdir, port, lambda address: show(f"{address}\n"))
