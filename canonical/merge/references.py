"""Conflicts between records: edits that are each sound, and together break the graph."""

from collections.abc import Iterator, Sequence
from typing import Any

from archline.canonical.graph.alignment import ABSENT, EDGE_LISTS, Key, same
from archline.canonical.graph.document import END_SPELLINGS, PARENT_KEYS, end_keys, is_id
from archline.canonical.merge.values import Outcome, without_absent

Records = dict[Key, Any]
_END_FIELDS = tuple(name for pair in END_SPELLINGS for name in pair)


def mark_broken_references(outcomes: dict[Key, Outcome], sides: Sequence[Records]) -> None:
    """Make conflicts of the dangling ends and parents, and the loops, that neither side has.

    Each side's half of those conflicts is its own version, so keeping either gives a sound graph.
    That can bring back a node whose parent is gone too, hence the repeating.
    """
    marked: set[tuple[Key, tuple[str, ...]]] = set()
    while True:
        before = len(marked)
        for way in (0, 1):
            view = {key: o[way] for key, o in outcomes.items() if o[way] is not ABSENT}
            for key, fields, cause in (*_dangling(view, sides), *_loops(view, sides)):
                if (key, fields) not in marked:
                    marked.add((key, fields))
                    outcomes[key] = _each_its_own(outcomes[key], key, fields, cause, sides)
            if not any(outcome.cause for outcome in outcomes.values()):
                return  # without a conflict, both ways are one graph
        if len(marked) == before:
            return


def _each_its_own(
    outcome: Outcome, key: Key, fields: tuple[str, ...], cause: str, sides: Sequence[Records]
) -> Outcome:
    own = [side.get(key, ABSENT) for side in sides]
    if all(isinstance(record, dict) for record in (*own, *outcome[:2])):
        own = [
            without_absent(merged | {name: record.get(name, ABSENT) for name in fields})
            for merged, record in zip(outcome[:2], own, strict=True)
        ]
    return outcome if same(*own) else Outcome(own[0], own[1], outcome.cause or cause)


def _targets(key: Key, record: Any) -> tuple[str, ...]:
    """The ids of the nodes that a record names."""
    if key.section == "nodes" and isinstance(record, dict):
        return tuple(str(record[name]) for name in PARENT_KEYS if is_id(record.get(name)))
    if key.section in EDGE_LISTS and (ends := end_keys(record)):
        return str(record[ends[0]]), str(record[ends[1]])
    return ()


def _dangling(
    view: Records, sides: Sequence[Records]
) -> Iterator[tuple[Key, tuple[str, ...], str]]:
    present = {key.name for key in view if key.section == "nodes"}
    for key, record in view.items():
        for name in _targets(key, record):
            if name in present:
                continue
            node = Key("nodes", name)
            if any(node not in side and name in _targets(key, side.get(key)) for side in sides):
                continue
            fields = PARENT_KEYS if key.section == "nodes" else _END_FIELDS
            yield key, fields, f"needs {node}, which one side deleted"
            yield node, (), f"deleted on one side, and needed by {key} on the other"


def _loops(view: Records, sides: Sequence[Records]) -> Iterator[tuple[Key, tuple[str, ...], str]]:
    parents = {
        key: Key("nodes", name)
        for key, record in view.items()
        if key.section == "nodes"
        for name in _targets(key, record)[:1]
    }
    reached_from: dict[Key, Key] = {}
    for start in parents:
        trail, node = [], start
        while node in parents and node not in reached_from:
            reached_from[node] = start
            trail.append(node)
            node = parents[node]
        if not trail or reached_from.get(node) != start:
            continue
        loop = trail[trail.index(node) :]
        if not any(
            all(_targets(k, s.get(k))[:1] == (parents[k].name,) for k in loop) for s in sides
        ):
            for key in loop:
                yield key, PARENT_KEYS, "the two sides' parents together make a loop"
