"""Recognising a node under a new id, so that renaming it is not taken for undoing its changes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.alignment import Entries
from archline.canonical.graph.document import (
    EDGE_LISTS,
    PARENT_KEYS,
    Record,
    end_keys,
    end_texts,
)


class _Description(NamedTuple):
    """The text of a node and of each of its edges, less the ids that a rename changes."""

    node: bytes
    edges: frozenset[bytes]


_Described = dict[_Description, set[str]]  # the ids of the nodes that each one fits


def renamed_ids(old: Entries, new: Entries, copy: Entries) -> set[str]:
    """The nodes that only `new` has in that form, and that `copy` holds under a new id."""
    old_ids = nodes_by_id(old).keys()
    new_ids = nodes_by_id(new).keys()
    copy_ids = nodes_by_id(copy).keys()
    removed = new_ids - copy_ids
    added = copy_ids - new_ids - old_ids
    if not removed or not added:
        return set()
    renamed = removed | added
    in_old = _descriptions(old, removed & old_ids, renamed)
    in_copy = _descriptions(copy, added, renamed).keys() - in_old.keys()
    edges_by_node_and_edge: dict[tuple[bytes, bytes], list[frozenset[bytes]]] = {}
    for node, edges in in_copy:
        for edge in edges:
            edges_by_node_and_edge.setdefault((node, edge), []).append(edges)
    found = set()
    for description, ids in _descriptions(new, removed, renamed).items():
        if description in in_old:
            continue
        # A node may gain edges as it is renamed, but one that had none is not known by them.
        node, edges = description
        sharing = [edges_by_node_and_edge.get((node, edge), []) for edge in edges]
        fewest = min(sharing, key=len, default=[])
        if description in in_copy or any(edges < others for others in fewest):
            found.update(ids)
    return found


def nodes_by_id(entries: Entries) -> dict[str, Record]:
    """The nodes that have ids of their own."""
    nodes = {}
    for key, record in entries.items():
        if key.section == "nodes" and isinstance(record, dict) and "id" in record:
            nodes[str(record["id"])] = record
    return nodes


def _descriptions(entries: Entries, ids: set[str], renamed: set[str]) -> _Described:
    """The nodes `ids` by their descriptions, which name none of those that may be `renamed`.

    A node that has edges gets a second one, for a rename that changes its label and refs too.
    """
    nodes = nodes_by_id(entries)
    # Such a node is known by its other fields, or any two of them would look alike.
    as_written = {id_: _without_ids(nodes[id_]) for id_ in renamed & nodes.keys()}
    nameless = {id_: _without_name(record, id_) for id_, record in as_written.items()}
    described = _described(entries, ids, as_written)
    for description, holders in _described(entries, ids, nameless).items():
        if description.edges:
            described.setdefault(description, set()).update(holders)
    return described


def _described(entries: Entries, ids: set[str], stand_ins: dict[str, Record]) -> _Described:
    nodes = nodes_by_id(entries)
    edge_texts: dict[str, set[bytes]] = {id_: set() for id_ in ids}
    for key, record in entries.items():
        keys = end_keys(record)
        if key.section in EDGE_LISTS and keys is not None:
            for id_ in ids.intersection(end_texts(record)):
                edge_texts[id_].add(_text_with_stand_ins(record, keys, stand_ins))
    described: _Described = {}
    for id_ in ids:
        parents = {key: nodes[id_][key] for key in PARENT_KEYS if key in nodes[id_]}
        node_text = _text_with_stand_ins(stand_ins[id_] | parents, PARENT_KEYS, stand_ins)
        description = _Description(node_text, frozenset(edge_texts[id_]))
        described.setdefault(description, set()).add(id_)
    return described


def _without_ids(node: Record) -> Record:
    return {key: value for key, value in node.items() if key != "id" and key not in PARENT_KEYS}


def _without_name(node: Record, id_: str) -> Record:
    """The node with its id, in any case, taken out of its texts and its lists of texts."""
    name = re.compile(re.escape(id_), re.IGNORECASE)

    def without_name(value: object) -> object:
        if isinstance(value, str):
            return name.sub("", value)
        return value

    nameless = {}
    for key, value in node.items():
        nameless[key] = without_name(value)
        if isinstance(value, list):
            nameless[key] = [without_name(item) for item in value]
    return nameless


def _text_with_stand_ins(
    record: Record, id_keys: Iterable[str], stand_ins: dict[str, Record]
) -> bytes:
    """The record's canonical text, with a stand-in for each id under `id_keys` that has one."""
    record = dict(record)
    for key in id_keys:
        if key in record and str(record[key]) in stand_ins:
            record[key] = stand_ins[str(record[key])]
    return serialize_graph({"nodes": [record]})
