"""Renamed nodes in a merge.

A sure rename is made in the base and on the other side too, after which it is no change at all.
Any other is a conflict if the other side has touched that node.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.canonical.graph.alignment import Entries, Key
from archline.canonical.graph.document import EDGE_LISTS, Document, Id
from archline.canonical.graph.edits import with_new_ids
from archline.canonical.graph.equality import ABSENT, same
from archline.canonical.graph.renames import NodeRenames, Rename, node_renames
from archline.canonical.graph.traits import has_name, nodes_with_ids
from archline.canonical.merge.references import named_nodes
from archline.canonical.merge.values import MergedRecord


class OpenRename(NamedTuple):
    """A rename that was not carried over to the other side."""

    rename: Rename
    is_ours: bool
    cause: str


class Renamed(NamedTuple):
    """The versions of a graph, with one id for each node where that could be done."""

    bases: list[Document]
    ours: Document
    theirs: Document
    left_open: list[OpenRename]


class _Side:
    def __init__(self, bases: Sequence[Document], document: Document) -> None:
        self.nodes = nodes_with_ids(document)
        first, *others = [node_renames(base, document) for base in bases]
        self.possible = first.possible
        self.sure = {
            Rename(old, new) for old, new in first.sure.items() if _agree(others, old, new)
        }
        self.given_ids = {rename.new for rename in self.possible}
        self.new_ids: dict[str, set[str]] = {}  # that each old id may have become
        for old, new in self.possible:
            self.new_ids.setdefault(old, set()).add(new)


def _agree(renames: list[NodeRenames], old: str, new: str) -> bool:
    return all(each.sure.get(old) == new for each in renames)


def with_shared_ids(bases: Sequence[Document], ours: Document, theirs: Document) -> Renamed:
    """Makes each side's sure renames in the other versions. The documents given are not changed."""
    our_side = _Side(bases, ours)
    their_side = _Side(bases, theirs)
    new_ids: dict[str, Id] = {}
    left_open = []
    for side, other in ((our_side, their_side), (their_side, our_side)):
        for rename in side.possible:
            cause = _obstacle(rename, side, other)
            if cause:
                left_open.append(OpenRename(rename, side is our_side, cause))
            elif rename in side.sure:
                new_ids[rename.old] = side.nodes[rename.new]["id"]

    def renamed(document: Document) -> Document:
        nodes = nodes_with_ids(document)
        return with_new_ids(document, {old: new for old, new in new_ids.items() if old in nodes})

    if not new_ids:
        return Renamed(list(bases), ours, theirs, left_open)
    return Renamed(list(map(renamed, bases)), renamed(ours), renamed(theirs), left_open)


def _obstacle(rename: Rename, side: _Side, other: _Side) -> str:
    """Why the rename cannot be carried over. Empty if it can, or if the other side made it too."""
    old, new = rename
    others = other.new_ids.get(old, set())
    is_on_both_sides = new in others and old not in other.nodes
    if is_on_both_sides and (rename in side.sure or rename in other.sure):
        return ""
    if rename not in side.sure:
        return f"one side may have renamed {old} to {new}, and the other changed one of them"
    if others:
        return (
            f"{old} was renamed to {new} on one side, and seemingly to {min(others)} on the other"
        )
    if old in other.given_ids:
        return f"{old} was renamed to {new} on one side, and the other may have reused its id"
    if new in other.nodes:
        return f"{old} was renamed to {new} on one side, and the other added a node {new}"
    if old not in other.nodes and not has_name(side.nodes[new]):
        # Both sides may have deleted it. A wrong guess would then delete a new node.
        return f"one side may have renamed {old} to {new}, and the other deleted {old}"
    return ""


def mark_open_renames(
    merged: dict[Key, MergedRecord],
    left_open: Sequence[OpenRename],
    *,
    base: Entries,
    ours: Entries,
    theirs: Entries,
) -> None:
    """Makes conflicts of both nodes of each rename, and of their edges, where the sides differ."""
    if not left_open:
        return
    we_touched = set(_touched_nodes(base, ours))
    they_touched = set(_touched_nodes(base, theirs))
    causes: dict[str, str] = {}
    for rename, is_ours, cause in left_open:
        touched_by_other = they_touched if is_ours else we_touched
        if not touched_by_other.isdisjoint(rename):
            for name in rename:
                causes.setdefault(name, cause)
    for key in merged:
        our_way = ours.get(key, ABSENT)
        their_way = theirs.get(key, ABSENT)
        names = _own_nodes(key, our_way) + _own_nodes(key, their_way)
        in_doubt = [name for name in names if name in causes]
        if in_doubt and not same(our_way, their_way):
            merged[key] = MergedRecord(our_way, their_way, causes[in_doubt[0]])


def _touched_nodes(base: Entries, side: Entries) -> Iterator[str]:
    """The nodes that the side has changed, or has tied to something or untied from it."""
    for key in base | side:
        before = base.get(key, ABSENT)
        after = side.get(key, ABSENT)
        if not same(before, after):
            yield from _own_nodes(key, before) + _own_nodes(key, after)
            yield from set(named_nodes(key, before)) ^ set(named_nodes(key, after))


def _own_nodes(key: Key, record: object) -> list[str]:
    """The node that the entry is, or the ends of the edge that it is."""
    if key.section == "nodes":
        return [str(key.name)]
    if key.section in EDGE_LISTS:
        return named_nodes(key, record)
    return []
