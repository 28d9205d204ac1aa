"""Recognising a node under a new id, so that renaming it is not taken for undoing its changes."""

from collections.abc import Iterable

from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.alignment import Entries
from archline.canonical.graph.document import EDGE_LISTS, Record, end_keys, end_texts

# A node's text and that of each of its edges, with no trace of the ids that a rename changes.
_Description = tuple[bytes, ...]


def renames_newer_work(old: Entries, new: Entries, copy: Entries) -> bool:
    """Whether `copy` holds, under a new id, a node that only `new` has in that form."""
    old_ids = nodes_by_id(old).keys()
    new_ids = nodes_by_id(new).keys()
    copy_ids = nodes_by_id(copy).keys()
    removed = new_ids - copy_ids
    added = copy_ids - new_ids - old_ids
    if not removed or not added:
        return False
    renamed = removed | added
    in_old = _descriptions(old, removed & old_ids, renamed)
    in_new = _descriptions(new, removed, renamed)
    in_copy = _descriptions(copy, added, renamed)
    return not in_copy.isdisjoint(in_new - in_old)


def nodes_by_id(entries: Entries) -> dict[str, Record]:
    """The nodes that have ids of their own."""
    nodes = {}
    for key, record in entries.items():
        if key.section == "nodes" and isinstance(record, dict) and "id" in record:
            nodes[str(record["id"])] = record
    return nodes


def _descriptions(entries: Entries, ids: set[str], renamed: set[str]) -> set[_Description]:
    """A description of each of the nodes `ids`, which names none of those that may be `renamed`."""
    nodes = nodes_by_id(entries)
    # Such a node is known by its other fields, or any two of them would look alike.
    stand_ins = {id_: nodes[id_] | {"id": "", "parent": ""} for id_ in renamed & nodes.keys()}
    edge_texts: dict[str, list[bytes]] = {id_: [] for id_ in ids}
    for key, record in entries.items():
        keys = end_keys(record)
        if key.section in EDGE_LISTS and keys is not None:
            for id_ in ids.intersection(end_texts(record)):
                edge_texts[id_].append(_text_with_stand_ins(record, keys, stand_ins))
    descriptions = set()
    for id_ in ids:
        node_text = _text_with_stand_ins(nodes[id_], ("id", "parent"), stand_ins)
        descriptions.add((node_text, *sorted(edge_texts[id_])))
    return descriptions


def _text_with_stand_ins(
    record: Record, id_keys: Iterable[str], stand_ins: dict[str, Record]
) -> bytes:
    """The record's canonical text, with a stand-in for each id under `id_keys` that has one."""
    record = dict(record)
    for key in id_keys:
        if key in record and str(record[key]) in stand_ins:
            record[key] = stand_ins[str(record[key])]
    return serialize_graph({"nodes": [record]})
