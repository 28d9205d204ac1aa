"""What the commands that give a view of the whole repository's report have in common."""

from collections.abc import Iterable

import click

from archline.app.check import Options, check_working_tree
from archline.canonical.base.escaping import printable
from archline.checker.engine.report import Report
from archline.checker.reporters.json import dump
from archline.cli.console import progress, show

format_option = click.option(
    "--format", type=click.Choice(["text", "json"]), default="text", show_default=True
)


def whole_report(since: str | None = None, policy: str | None = None) -> Report:
    with progress() as step:
        return check_working_tree((), Options(progress=step, since=since, policy=policy)).report


def present(format: str, data: object, lines: Iterable[str]) -> None:
    show(dump(data) if format == "json" else "".join(printable(line) + "\n" for line in lines))
