import os
import re
from collections.abc import Callable
from typing import Any

import click

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.escaping import markdown_text, printable
from archline.canonical.base.files import read_file
from archline.canonical.format.layout import entry_lines
from archline.canonical.format.reader import GraphFile, parse_graph
from archline.canonical.graph.changes import ABSENT, RecordChange, changes
from archline.canonical.graph.document import (
    Document,
    edge_ends,
    edge_records,
    has_positional_ids,
    require_graph,
)
from archline.checker.views.change_picture import Records, change_picture
from archline.cli.console import show
from archline.hooks.git.process import tree_name
from archline.hooks.workspace import Workspace

_SIGNS = {"added": "+", "removed": "-", "changed": "~"}
_NOTHING = "No changes.\n"


@click.command("diff")
@click.argument("old")
@click.argument("new", required=False)
@click.option(
    "--format", "format_", type=click.Choice(["text", "json", "markdown"]), default="text"
)
def command(old: str, new: str | None, format_: str) -> None:
    """Show what changed in a graph, by record and field.

    OLD and NEW are files or REV:path. One file is compared with HEAD, and one REV:path with the
    file as it is now.
    """
    before, after = (_graph(old), _graph(new)) if new is not None else _implied_pair(old)
    found = changes(before, after)
    if format_ == "json":
        show(_as_json(found))
    elif not found:
        show(_NOTHING)
    elif format_ == "text":
        show("".join(printable(line) + "\n" for change in found for line in _lines(change)))
    else:
        picture = change_picture(_plain(before), _plain(after))
        show(_as_table(found) + (f"\n{picture}" if picture else ""))


def _implied_pair(name: str) -> tuple[Document, Document]:
    if _is_revision(name):
        old, path = _graph(name), re.sub(r"^(:[0-3]:|[^:]*:)", "", name)
        is_relative = path.startswith(("./", "../"))
        return old, _graph(path if is_relative else Workspace.around().on_disk(path))
    workspace = Workspace.around([name])
    git = workspace.require_git("comparing with HEAD")
    path = workspace.path_of(os.path.realpath(name))
    blob = git.answer("rev-parse", "-q", "--verify", f"HEAD:{path}")
    nothing: Document = {"nodes": []}
    if blob is None:
        return nothing, _graph(name)
    old = _parsed(f"HEAD:{path}", lambda: git.blob(blob, path))
    return old, _graph(name) if os.path.lexists(name) else nothing


def _is_revision(name: str) -> bool:
    return ":" in os.path.splitdrive(name)[1] and not os.path.lexists(name)


def _graph(name: str) -> Document:
    if not _is_revision(name):
        return _parsed(name, lambda: read_file(name))
    workspace = Workspace.around()
    git = workspace.require_git(f"{name} is not a file, and REV:path")
    spec = tree_name(name)
    # git runs from the root here, so it cannot resolve a path from the current folder itself.
    if relative := re.search(r":(\.\.?/.*)", name):
        spec = f"{tree_name(name[: relative.start()])}:{workspace.path_of(relative[1])}"
    blob = git.answer("rev-parse", "-q", "--verify", "--end-of-options", spec)
    if blob is None:
        raise ArchlineError(f"{name} is neither a file nor a REV:path that git knows")
    return _parsed(name, lambda: git.blob(blob, name))


def _parsed(name: str, read: Callable[[], bytes]) -> Document:
    data = b""
    try:
        return require_graph(parse_graph(data := read()))
    except InvalidInput as error:
        line = error.line or GraphFile(data).line_of(error.path)
        raise ArchlineError(f"{name}:{line}: {error.cause}") from None


def _shown(value: Any) -> str:
    return "(none)" if value is ABSENT else entry_lines([value]).decode()


def _lines(change: RecordChange) -> list[str]:
    head = f"{_SIGNS[change.verb]} {change.key}"
    if change.verb != "changed":
        return [f"{head}: {_shown(change.after if change.before is ABSENT else change.before)}"]
    if not (isinstance(change.before, dict) and isinstance(change.after, dict)):
        return [f"{head}: {_shown(change.before)} -> {_shown(change.after)}"]
    return [head, *(f"    {name}: {_shown(a)} -> {_shown(b)}" for name, a, b in change.fields())]


def _as_json(found: list[RecordChange]) -> bytes:
    """Written by the canonical layout, so that numbers are as they are spelt."""

    def sides(before: Any, after: Any) -> dict[str, Any]:
        return {k: v for k, v in (("before", before), ("after", after)) if v is not ABSENT}

    entries = []
    for change in found:
        entry = {"change": change.verb, "section": change.key.section, "record": str(change.key)}
        fields = [{"name": name, **sides(a, b)} for name, a, b in change.fields()]
        entries.append(entry | sides(change.before, change.after) | {"fields": fields})
    lines = b"\n    " + entry_lines(entries) + b"\n  " if entries else b""
    return b'{\n  "changes": [' + lines + b"]\n}\n"


def _as_table(found: list[RecordChange]) -> str:
    rows = ["| Record | Change | Field | Before | After |", "| --- " * 5 + "|"]
    for change in found:
        whole = [("", change.before, change.after)]
        for name, *values in change.fields() if change.verb == "changed" else whole:
            shown = ("" if value is ABSENT else _shown(value) for value in values)
            cells = map(markdown_text, (str(change.key), change.verb, name, *shown))
            rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(rows) + "\n"


def _plain(document: Document) -> Records:
    """Ids and ends in one spelling. Other fields stay, so that a change to any of them shows."""
    positional = has_positional_ids(document["nodes"])
    nodes = [
        (node if isinstance(node, dict) else {"label": node})
        | {"id": str(at if positional else node["id"])}
        for at, node in enumerate(document["nodes"])
    ]
    shared = {"directed": False} if document.get("directed") is False else {}
    edges = [
        shared | edge | {"from": str(start), "to": str(end)}
        for edge, start, end in zip(edge_records(document), *edge_ends(document), strict=True)
    ]
    return nodes, edges
