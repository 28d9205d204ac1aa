"""Making the page's edits in a graph document."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from archline.app.editor.outcomes import Edit
from archline.canonical.format.layout import entry_line
from archline.canonical.format.serialize import as_json
from archline.canonical.graph.document import (
    Document,
    Record,
    edge_list_key,
    edge_records,
    end_texts,
)
from archline.canonical.graph.edits import Editor, EditRefused
from archline.canonical.store.spelling import restore_spellings
from archline.checker.model.graph import Graph


class Tidier(Protocol):
    def __call__(self, document: Document, *, afresh: bool) -> None:
        """Gives the nodes their positions, in place."""


def edited(base: Document, edits: Sequence[Edit], tidy: Tidier) -> Document:
    """A copy of `base` with the edits. Raises `EditRefused` or `InvalidInput`."""
    document: Document = as_json(base)
    for edit in edits:
        _apply(edit, document, tidy)
    restore_spellings(document, base)  # the page reads every number as a double
    return document


def _apply(edit: Edit, document: Document, tidy: Tidier) -> None:
    match edit["op"]:
        case "move":
            _move(document, edit["positions"])
        case "addNode":
            Editor(document).add_node(edit["id"], edit.get("fields", {}))
        case "setNode":
            _set_node(document, edit)
        case "removeNode":
            Editor(document).remove_node(edit["id"], cascade=True)
        case "addEdge":
            Editor(document).add_edge(edit["from"], edit["to"], edit.get("fields", {}))
        case "setEdge":
            _set_edge(document, edit)
        case "removeEdge":
            del edge_records(document)[_position_of_edge(document, edit)]
        case "tidy":
            tidy(document, afresh=edit.get("all", False))


def _move(document: Document, positions: Mapping[str, Sequence[float]]) -> None:
    graph = Graph(document)
    with_members = set(graph.names(graph.parents.values()))
    editor = Editor(document)
    for name, (x, y) in positions.items():
        if name in with_members:
            raise EditRefused(f"{name} is a frame round its members, so move those")
        editor.set_node(name, {"x": x, "y": y})


def _set_node(document: Document, edit: Edit) -> None:
    graph = Graph(document)
    record: Record = {}
    if edit["id"] in graph.ids[: len(graph.nodes)]:
        record = graph.nodes[graph.index[edit["id"]]]
    Editor(document).set_node(edit["id"], edit.get("set", {}), _keys_to_unset(record, edit))


def _set_edge(document: Document, edit: Edit) -> None:
    edge = edge_records(document)[_position_of_edge(document, edit)]
    # The editor picks an edge by some of its fields, which a parallel one may have too.
    editor = Editor({"nodes": document["nodes"], edge_list_key(document): [edge]})
    editor.set_edge(edit["from"], edit["to"], {}, edit.get("set", {}), _keys_to_unset(edge, edit))


def _keys_to_unset(record: Record, edit: Edit) -> list[str]:
    """Emptying a field that the record never had is no mistake on a page."""
    return [key for key in record if key in edit.get("unset", ())]


def _position_of_edge(document: Document, edit: Edit) -> int:
    """The only edge between the edit's ends, or else the last whose record is its `where`."""
    edges = edge_records(document)
    ends = [edit["from"], edit["to"]]
    positions = [position for position, edge in enumerate(edges) if end_texts(edge) == ends]
    if len(positions) == 1:
        return positions[0]
    wanted = _as_a_page_reads(edit.get("where", {}))
    for position in reversed(positions):
        if _as_a_page_reads(edges[position]) == wanted:
            return position
    raise EditRefused(f"there is no such edge {edit['from']} -> {edit['to']}")


def _as_a_page_reads(record: Record) -> Any:
    return json.loads(entry_line(as_json(record)), parse_int=float)
