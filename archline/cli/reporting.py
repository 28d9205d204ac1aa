"""The options that `check` and `hook` share."""

from collections.abc import Callable
from typing import TypeVar

import click

from archline.app.check import POLICY_NAMES
from archline.checker import reporters

_Function = TypeVar("_Function", bound=Callable[..., object])


def report_options(command: _Function) -> _Function:
    """A decorator that adds them all."""
    options = (
        click.option(
            "--fix",
            is_flag=True,
            help="Put graph files in canonical form, and redraw stale pictures.",
        ),
        click.option(
            "--matrix",
            metavar="FILE",
            help="Judge every diagram by this matrix, in place of its own.",
        ),
        click.option(
            "--fail-on",
            type=click.Choice(["error", "warning"]),
            default="error",
            show_default=True,
            help="The lowest severity that exits 1.",
        ),
        click.option(
            "--format",
            type=click.Choice(reporters.FORMATS),
            default="text",
            show_default=True,
            help="How to print the findings.",
        ),
        click.option(
            "--since",
            metavar="REF",
            help="Fail only for what is new since the merge base with REF.",
        ),
        click.option(
            "--policy",
            type=click.Choice(POLICY_NAMES),
            help="How much may be new. By default the config's, or standard.",
        ),
        click.option("--no-cache", is_flag=True, help="Neither read nor write the cache."),
    )
    for option in reversed(options):
        command = option(command)
    return command
