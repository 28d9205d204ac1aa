"""The options that bring in other tools' findings."""

from collections.abc import Callable
from typing import TypeVar

import click

_Function = TypeVar("_Function", bound=Callable[..., object])


def outside_options(command: _Function) -> _Function:
    """A decorator that adds the parameters `sarif_names` and `linters`."""
    with_sarif = click.option(
        "--with",
        "sarif_names",
        metavar="FILE.sarif",
        multiple=True,
        help="Add another tool's findings. It may be repeated.",
    )
    with_linters = click.option(
        "--linters", is_flag=True, help="Run the config's linters, and add their findings."
    )
    return with_sarif(with_linters(command))
