"""The edits that the page sends, from the request's body to the file, beside another writer."""

import json
import os
import tempfile
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.rev import rev_of
from archline.canonical.format.reader import GraphFile, parse_graph
from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.changes import changes
from archline.checker.model.graph import Graph
from archline.hooks.surroundings import Surroundings
from archline.hooks.workspace import Workspace
from archline.server.editor import EditorAnswers
from archline.server.editor_failures import answered
from targets import Target
from targets._drawing import Choices, random_seeds

_NAME = "a.graph.json"
_OPS = "move addNode setNode removeNode renameNode addEdge setEdge removeEdge tidy undo".split()
_KEYS = ("label", "parent", "x", "id", "from", "kind")
_REFUSALS = (HTTPStatus.CONFLICT, HTTPStatus.UNPROCESSABLE_ENTITY)


class _Page:
    """One graph file in a folder of its own, with the server's answers for it."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self.file = Path(self._folder.name, _NAME)
        self._answers = EditorAnswers(Workspace.around(Surroundings(self._folder.name, os.environ)))

    def send(self, rev: str, edits: list[Any], **more: str) -> dict[str, Any]:
        """The answer. A refusal leaves the file alone, and a save leaves a graph in it."""
        before = self.file.read_bytes()
        body = json.dumps({"name": _NAME, "rev": rev, "edits": edits, **more}).encode()
        reply = answered(lambda: self._answers.edits([body]))
        after = self.file.read_bytes()
        fields: dict[str, Any] = json.loads(reply.body)
        if reply.status == HTTPStatus.OK:
            assert fields["rev"] == rev_of(after)
            assert GraphFile(after).is_canonical
            Graph(parse_graph(after))
        else:
            assert reply.status in _REFUSALS, fields
            assert after == before
        return fields


_page = cache(_Page)


def edits(data: bytes) -> None:
    choices = Choices(data)
    document = choices.document()
    try:
        Graph(document)
    except InvalidInput:
        return
    page = _page()
    original = serialize_graph(document)
    page.file.write_bytes(original)
    rev = rev_of(original)

    first = page.send(rev, _edits(choices, document))
    if choices.below(3) == 0:
        if first.get("undo"):
            page.send(first["rev"], [first["undo"]])
            assert not changes(parse_graph(original), parse_graph(page.file.read_bytes()))
        return
    stale = _edits(choices, document)
    second = page.send(choices.one_of((rev, rev, "unknown")), stale)
    if "conflicts" in second:
        page.send(rev, stale, keep="mine", seen=second["rev"])
    if first.get("undo"):
        undo = first["undo"]
        if "before" in undo and choices.below(2):  # as when the history has dropped that version
            undo["before"]["rev"] = "unknown"
        third = page.send(first["rev"], [undo])
        if "conflicts" in third:
            page.send(first["rev"], [undo], keep="mine", seen=third["rev"])


def _edits(choices: Choices, document: dict[str, Any]) -> list[Any]:
    return [_edit(choices, document) for _ in range(choices.one_of((1, 1, 1, 2, 3)))]


def _edit(choices: Choices, document: dict[str, Any]) -> dict[str, Any]:
    """Most name a node or an edge that is there."""
    name = choices.one_of([*Graph(document).ids, choices.id()])
    edge = choices.one_of([*document["edges"], {"from": name, "to": choices.id()}])
    ends = {"from": str(edge["from"]), "to": str(edge["to"])}
    unset = [choices.one_of(_KEYS) for _ in range(choices.below(3))]
    new_ids = (choices.id(), str(len(document["nodes"])))
    op = choices.one_of(_OPS)
    match op:
        case "move":
            fields = {"positions": {name: [choices.number(), choices.number()]}}
        case "addNode":
            fields = {"id": choices.one_of(new_ids), "fields": choices.node_fields()}
        case "setNode":
            fields = {"id": name, "set": choices.node_fields(), "unset": unset}
        case "removeNode":
            fields = {"id": name}
        case "renameNode":
            fields = {"id": name, "to": choices.one_of((choices.id(), choices.text()))}
        case "addEdge":
            fields = {"from": name, "to": choices.id(), "fields": choices.fields(_KEYS)}
        case "setEdge":
            fields = {**ends, "where": edge, "set": choices.fields(_KEYS), "unset": unset}
        case "removeEdge":
            fields = {**ends, "where": edge}
        case "tidy":
            fields = {"all": choices.one_of((True, False))}
        case _:
            fields = {side: _version(choices) for side in ("before", "after")}
    return {"op": op, **fields}


def _version(choices: Choices) -> dict[str, str]:
    """One side of an undo that no server gave out."""
    excerpt = choices.text()
    if choices.below(4):
        excerpt = json.dumps(choices.one_of((choices.document(), {"nodes": [choices.number()]})))
    return {"rev": choices.text(), "excerpt": excerpt}


TARGETS = {"edits": Target(edits, random_seeds)}
