"""What the commands that use the store have in common."""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import click

from archline.canonical.base.errors import InvalidInput
from archline.canonical.graph.edits import Editor, EditRefused
from archline.canonical.jsontext.exact import parse_commented_json
from archline.canonical.store.file_store import StaleRev
from archline.cli.console import ExitCode, complain, show
from archline.hooks.store import Store

file_argument = click.argument("file", type=click.Path(dir_okay=False))
fields_argument = click.argument("fields", nargs=-1, metavar="[KEY=TEXT | KEY:=JSON]...")
rev_option = click.option("--rev", help="Refuse, with exit code 3, unless the file is at this rev.")
unset_option = click.option("--unset", multiple=True, metavar="KEY", help="Remove this field.")


@contextlib.contextmanager
def refusals(name: str, advice: str = "") -> Iterator[None]:
    """Ends the command with the exit code for why the store said no. `name` is the input's."""
    try:
        yield
    except StaleRev as stale:
        hint = "" if stale.conflicts or not stale.changed else advice
        complain(f"{stale}\nNothing was written. Get the file again and redo the change{hint}.")
        raise click.exceptions.Exit(ExitCode.STALE) from None
    except InvalidInput as error:
        place = ":".join(str(part) for part in (name, error.line, error.column) if part)
        complain(f"{place}: {error.cause}")
        raise click.exceptions.Exit(ExitCode.FINDINGS) from None
    except EditRefused as refusal:
        complain(f"{name}: {refusal}")
        raise click.exceptions.Exit(ExitCode.FINDINGS) from None


def edit(file: str, rev: str | None, change: Callable[[Editor], None]) -> None:
    """Make one edit under the lock, and print the new rev."""
    with refusals(file):
        show(Store(file).edit(lambda graph: change(Editor(graph)), rev) + "\n")


def as_text(argument: str) -> str:
    """Arguments are UTF-8 where the locale could not read them."""
    try:
        return argument.encode().decode()
    except UnicodeEncodeError:
        try:
            return os.fsencode(argument).decode()
        except UnicodeError:
            raise click.UsageError(f"{argument!a} is not valid UTF-8") from None


def parse_fields(arguments: Iterable[str]) -> dict[str, Any]:
    fields = {}
    for argument in map(as_text, arguments):
        key, equals, value = argument.partition("=")
        name = key.removesuffix(":")
        if not (equals and name):
            raise click.UsageError(f"{argument!r} is neither KEY=TEXT nor KEY:=JSON")
        if name in fields:
            raise click.UsageError(f"{name} is given twice")
        try:
            fields[name] = value if name == key else parse_commented_json(value).value
        except InvalidInput as error:
            raise click.UsageError(f"the value of {name} is not JSON: {error.cause}") from None
    return fields
