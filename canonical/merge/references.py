"""Conflicts between records: edits that are each sound, and together break the graph."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from archline.canonical.graph.alignment import Entries, Key, align
from archline.canonical.graph.document import (
    EDGE_LISTS,
    END_KEYS,
    PARENT_KEYS,
    Document,
    Record,
    end_texts,
    is_id,
)
from archline.canonical.graph.equality import ABSENT, same
from archline.canonical.graph.references import TABLE_KEYS, node_references
from archline.canonical.graph.traits import ids_in
from archline.canonical.merge.values import MergedRecord, without_absent


class _BrokenReference(NamedTuple):
    key: Key  # of a record that has a share in it
    fields: tuple[str, ...]  # of that record, in which each side must keep its own version
    cause: str


def mark_broken_references(merged: dict[Key, MergedRecord], ours: Entries, theirs: Entries) -> None:
    """Makes conflicts of the dangling references, and the loops, that neither side has.

    Each side's half of those conflicts is its own version, so keeping either gives a sound graph.
    That can bring back a node whose parent is gone too, so it is repeated until nothing is new.
    """
    marked: set[tuple[Key, tuple[str, ...]]] = set()

    def mark_those_in(versions: Entries) -> None:
        graph = {key: record for key, record in versions.items() if record is not ABSENT}
        for broken in (*_dangling(graph, ours, theirs), *_loops(graph, ours, theirs)):
            if (broken.key, broken.fields) not in marked:
                marked.add((broken.key, broken.fields))
                merged[broken.key] = _as_conflict(merged[broken.key], broken, ours, theirs)

    while True:
        marked_before = len(marked)
        mark_those_in({key: record.ours for key, record in merged.items()})
        if not any(record.cause for record in merged.values()):
            return  # without a conflict, their way gives the same graph
        mark_those_in({key: record.theirs for key, record in merged.items()})
        if len(marked) == marked_before:
            return


def has_broken_references(merged: Document, ours: Document, theirs: Document) -> bool:
    """Whether `merged` has a dangling reference, or a loop, that neither side has."""
    versions = align(merged, ours, theirs)
    return any(_dangling(*versions)) or any(_loops(*versions))


def _as_conflict(
    merged: MergedRecord, broken: _BrokenReference, ours: Entries, theirs: Entries
) -> MergedRecord:
    """The record with each side's own version of the broken fields, if those differ."""
    our_way = ours.get(broken.key, ABSENT)
    their_way = theirs.get(broken.key, ABSENT)
    versions = (our_way, their_way, merged.ours, merged.theirs)
    if all(isinstance(version, dict) for version in versions):
        our_way = _with_fields(merged.ours, broken.fields, taken_from=our_way)
        their_way = _with_fields(merged.theirs, broken.fields, taken_from=their_way)
    if same(our_way, their_way):
        return merged
    return MergedRecord(our_way, their_way, merged.cause or broken.cause)


def _with_fields(record: Record, fields: tuple[str, ...], *, taken_from: Record) -> Record:
    taken = {name: taken_from.get(name, ABSENT) for name in fields}
    return without_absent(record | taken)


def named_nodes(key: Key, record: Any) -> list[str]:
    """The ids that an entry names: a node's parents, an edge's ends, or a table's references."""
    if key.section == "nodes" and isinstance(record, dict):
        return [str(record[name]) for name in PARENT_KEYS if is_id(record.get(name))]
    if key.section in EDGE_LISTS:
        return end_texts(record)
    table = record
    if key.name is not None:  # otherwise the entry is a whole table
        table = [record]
    names = []
    for _, _, owner, field in node_references({key.section: table}):
        names += ids_in(owner[field])
    return names


def _naming_fields(key: Key) -> tuple[str, ...]:
    if key.section == "nodes":
        return PARENT_KEYS
    if key.section in EDGE_LISTS:
        return END_KEYS
    return TABLE_KEYS


def _dangling(graph: Entries, ours: Entries, theirs: Entries) -> Iterator[_BrokenReference]:
    """Each record that names a missing node, and that node, unless a side has it so already."""
    node_ids = {key.name for key in graph if key.section == "nodes"}
    for key, record in graph.items():
        for node_id in named_nodes(key, record):
            if node_id in node_ids:
                continue
            node = Key("nodes", node_id)
            if _dangles_in(ours, key, node) or _dangles_in(theirs, key, node):
                continue
            fields = _naming_fields(key)
            yield _BrokenReference(key, fields, f"needs {node}, which one side deleted")
            cause = f"deleted on one side, and needed by {key} on the other"
            yield _BrokenReference(node, (), cause)


def _dangles_in(side: Entries, key: Key, node: Key) -> bool:
    return node not in side and node.name in named_nodes(key, side.get(key))


def _loops(graph: Entries, ours: Entries, theirs: Entries) -> Iterator[_BrokenReference]:
    """Each node in a loop of parents, unless a side has that loop already."""
    parents = {}
    for key in graph:
        parent = _parent_in(graph, key)
        if parent is not None:
            parents[key] = parent
    for loop in _loops_among(parents):
        if _has_parents(ours, loop, parents) or _has_parents(theirs, loop, parents):
            continue
        for key in loop:
            yield _BrokenReference(key, PARENT_KEYS, "the two sides' parents together make a loop")


def _parent_in(graph: Entries, key: Key) -> Key | None:
    if key.section != "nodes":
        return None
    parent_ids = named_nodes(key, graph.get(key))
    if not parent_ids:
        return None
    return Key("nodes", parent_ids[0])


def _has_parents(side: Entries, nodes: list[Key], parents: dict[Key, Key]) -> bool:
    return all(_parent_in(side, node) == parents[node] for node in nodes)


def _loops_among(parents: dict[Key, Key]) -> Iterator[list[Key]]:
    """Each loop once, as its nodes."""
    visited: set[Key] = set()
    for start in parents:
        trail = []
        node = start
        while node in parents and node not in visited:
            visited.add(node)
            trail.append(node)
            node = parents[node]
        if node in trail:
            yield trail[trail.index(node) :]
