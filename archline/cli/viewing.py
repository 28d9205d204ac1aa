"""What the commands that print either text or JSON have in common."""

from collections.abc import Iterable

import click

from archline.canonical.base.escaping import printable
from archline.checker.reporters.json import dump
from archline.cli.console import show

format_option = click.option(
    "--format", type=click.Choice(["text", "json"]), default="text", show_default=True
)


def present(format: str, data: object, lines: Iterable[str]) -> None:
    """Print `data` for the format "json", and otherwise `lines`."""
    if format == "json":
        show(dump(data))
    else:
        show("".join(printable(line) + "\n" for line in lines))
