"""Recognising one record that was changed in place, such as an edge with one new end."""

from collections import deque
from collections.abc import Hashable, Iterable

from archline.canonical.graph.alignment import Entries, Key
from archline.canonical.graph.document import EDGE_LISTS, Record, end_keys, end_texts
from archline.canonical.graph.equality import fingerprint
from archline.canonical.stale.fields import differing_fields
from archline.canonical.stale.renames import nodes_by_id


def corrected_edges(old: Entries, new: Entries, copy: Entries) -> set[Key]:
    """The edges added from `old` to `new` that `copy` has with one other end, or turned round.

    An edge with no id is known by its ends, so it would otherwise seem to have been dropped.
    """
    dropped = _edges_among(new.keys() - old.keys() - copy.keys(), new)
    if not dropped:
        return set()
    lost_ids = nodes_by_id(new).keys() - nodes_by_id(old).keys() - nodes_by_id(copy).keys()
    added = _edges_among(copy.keys() - old.keys() - new.keys(), copy)
    added_by_likeness: dict[Hashable, deque[Key]] = {}
    for key, edge in added.items():
        for likeness in _likenesses(edge):
            added_by_likeness.setdefault(likeness, deque()).append(key)

    corrected = set()
    used: set[Key] = set()
    for key, edge in dropped.items():
        if not lost_ids.isdisjoint(end_texts(edge)):
            continue  # it went with its node
        for likeness in _likenesses(edge):
            alike = added_by_likeness.get(likeness, deque())
            while alike and alike[0] in used:
                alike.popleft()
            if alike:
                used.add(alike.popleft())
                corrected.add(key)
                break
    return corrected


def changes_one_record(before: Entries, after: Entries) -> bool:
    """Whether all that differs is one record, which both have in some form."""
    keys = {field.record for field in differing_fields(before, after)}
    if len(keys) == 1:
        return keys <= before.keys() & after.keys()
    removed = list(_edges_among(keys - after.keys(), before).values())
    added = list(_edges_among(keys - before.keys(), after).values())
    if len(keys) != 2 or len(removed) != 1 or len(added) != 1:
        return False
    return not set(end_texts(removed[0])).isdisjoint(end_texts(added[0]))


def _edges_among(keys: Iterable[Key], entries: Entries) -> dict[Key, Record]:
    """The edges that have one of `keys`, in the order of `entries`."""
    wanted = {key for key in keys if key.section in EDGE_LISTS}
    if not wanted:
        return {}
    return {key: entry for key, entry in entries.items() if key in wanted and end_keys(entry)}


def _likenesses(edge: Record) -> list[Hashable]:
    """An edge shares one of these with each correction of it. Editors make an id of the ends."""
    start, end = end_texts(edge)
    left_out = ("id", *(end_keys(edge) or ()))
    rest = fingerprint({name: value for name, value in edge.items() if name not in left_out})
    return [("start", start, rest), ("end", end, rest), ("both", frozenset((start, end)), rest)]
