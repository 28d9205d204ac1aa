"""Making the page's edits in a graph document."""

import json
from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter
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
    editing = _Editing(document, tidy)
    for op, run in groupby(edits, key=itemgetter("op")):
        if op == "removeNode":
            editing.remove_nodes([edit["id"] for edit in run])
        else:
            for edit in run:
                editing.apply(edit)
    restore_spellings(document, base)  # the page reads every number as a double
    return document


class _Editing:
    """One request may have an edit for each node, so the nodes are not read anew for each."""

    def __init__(self, document: Document, tidy: Tidier) -> None:
        self._document = document
        self._tidy = tidy
        self._editor = Editor(document)

    def remove_nodes(self, names: Sequence[str]) -> None:
        self._editor.remove_nodes(names)

    def apply(self, edit: Edit) -> None:
        document = self._document
        match edit["op"]:
            case "move":
                self._move(edit["positions"])
            case "addNode":
                self._editor.add_node(edit["id"], edit.get("fields", {}))
            case "setNode":
                self._set_node(edit)
            case "addEdge":
                self._editor.add_edge(edit["from"], edit["to"], edit.get("fields", {}))
            case "setEdge":
                _set_edge(document, edit)
            case "removeEdge":
                del edge_records(document)[_position_of_edge(document, edit)]
            case "tidy":
                self._tidy(document, afresh=edit.get("all", False))

    def _move(self, positions: Mapping[str, Sequence[float]]) -> None:
        graph = Graph(self._document)
        with_members = set(graph.names(graph.parents.values()))
        for name, (x, y) in positions.items():
            if name in with_members:
                raise EditRefused(f"{name} is a frame round its members, so move those")
            self._editor.set_node(name, {"x": x, "y": y})

    def _set_node(self, edit: Edit) -> None:
        """A page may empty a field that the node never had, so each is given a value first."""
        emptied = dict.fromkeys(edit.get("unset", ()))
        self._editor.set_node(edit["id"], emptied)
        self._editor.set_node(edit["id"], edit.get("set", {}), unset=emptied)


def _set_edge(document: Document, edit: Edit) -> None:
    edge = edge_records(document)[_position_of_edge(document, edit)]
    # The editor picks an edge by some of its fields, which a parallel one may have too.
    editor = Editor({"nodes": document["nodes"], edge_list_key(document): [edge]})
    emptied = [key for key in edge if key in edit.get("unset", ())]
    editor.set_edge(edit["from"], edit["to"], {}, edit.get("set", {}), emptied)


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
