"""What the commands that use the store have in common."""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import click

from archline.app.store import edit_graph
from archline.canonical.base.errors import InvalidInput
from archline.canonical.graph.edits import Editor, EditRefused
from archline.canonical.jsontext.exact import parse_commented_json
from archline.canonical.store.file_store import StaleRev
from archline.cli.console import ExitCode, complain, show
from archline.cli.sessions import session_for_file

file_argument = click.argument("file", type=click.Path(dir_okay=False))
fields_argument = click.argument("fields", nargs=-1, metavar="[KEY=TEXT | KEY:=JSON]...")
rev_option = click.option("--rev", help="Refuse, with exit code 3, unless the file is at this rev.")
unset_option = click.option("--unset", multiple=True, metavar="KEY", help="Remove this field.")


@contextlib.contextmanager
def refusals(name: str, merge_advice: str = "") -> Iterator[None]:
    """Ends the command as `explain_refusal` says, if the store refuses what the block asks."""
    try:
        yield
    except (StaleRev, InvalidInput, EditRefused) as refusal:
        raise click.exceptions.Exit(explain_refusal(name, refusal, merge_advice)) from None


def explain_refusal(name: str, refusal: Exception, merge_advice: str = "") -> ExitCode:
    """Say why the store refused, and return the exit code. `name` is that of the input."""
    if isinstance(refusal, StaleRev):
        advice = "Get the file again and redo the change"
        if refusal.changed and not refusal.conflicts:
            advice += merge_advice
        complain(f"{refusal}\nNothing was written. {advice}.")
        return ExitCode.STALE
    if isinstance(refusal, InvalidInput):
        place = ":".join(str(part) for part in (name, refusal.line, refusal.column) if part)
        complain(f"{place}: {refusal.cause}")
    else:
        complain(f"{name}: {refusal}")
    return ExitCode.FINDINGS


def edit(file: str, rev: str | None, change: Callable[[Editor], None]) -> None:
    """Make one edit under the lock, and print the new rev."""
    with refusals(file):
        new_rev = edit_graph(session_for_file(file), file, change, rev)
    show(new_rev + "\n")


def as_text(argument: str) -> str:
    """The argument as text. Bytes that the locale could not read are taken as UTF-8."""
    try:
        argument.encode()
    except UnicodeEncodeError:
        try:
            return os.fsencode(argument).decode()
        except UnicodeError:
            raise click.UsageError(f"{argument!a} is not valid UTF-8") from None
    return argument


def parse_fields(arguments: Iterable[str]) -> dict[str, Any]:
    """The values, by key, of arguments of the forms KEY=TEXT and KEY:=JSON."""
    fields: dict[str, Any] = {}
    for argument in map(as_text, arguments):
        left, equals, value = argument.partition("=")
        key = left.removesuffix(":")
        if not (equals and key):
            raise click.UsageError(f"{argument!r} is neither KEY=TEXT nor KEY:=JSON")
        if key in fields:
            raise click.UsageError(f"{key} is given twice")
        if left.endswith(":"):
            fields[key] = _parse_json(key, value)
        else:
            fields[key] = value
    return fields


def _parse_json(key: str, text: str) -> object:
    try:
        return parse_commented_json(text).value
    except InvalidInput as error:
        raise click.UsageError(f"the value of {key} is not JSON: {error.cause}") from None
