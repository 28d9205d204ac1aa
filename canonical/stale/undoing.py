"""Which earlier changes a saved graph undoes, field by field."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.alignment import ABSENT, EDGE_LISTS, Key, align, same
from archline.canonical.graph.document import Document, end_keys
from archline.canonical.stale.revisions import Revision

Records = Mapping[Key, Any]
Field = tuple[str, ...]  # () is the record's being there; ("refs", ref) is one of its refs
Spot = tuple[Key, Field]


class Loss(NamedTuple):
    base: int  # the position of the revision that the save is a copy of
    steps: list[int]  # the positions of those whose changes it undoes
    records: list[str]
    own: list[str]
    incidental: bool  # only edges are lost, with an older node that the save removes


def find_loss(timeline: list[Revision], position: int, bases: list[int]) -> Loss | None:
    """What the save at `position` undoes, if it is a copy of one of `bases`."""
    latest, saved = timeline[position - 1].document, timeline[position].document
    if latest is None or saved is None:
        return None
    fits = []
    for base in bases:
        if (document := timeline[base].document) is not None:
            old, new, copy = align(document, latest, saved)
            if _undone(old, new, copy):
                fits.append((len(list(_differences(old, copy))), -base))
    # The copy was most likely taken from the revision that it is nearest to.
    return _loss(timeline, -min(fits)[1], position) if fits else None


def keeps_a_change(old: Document, new: Document, copy: Document) -> bool:
    """Whether `copy` has any of the changes from `old` to `new`."""
    before, after, kept = align(old, new, copy)
    return any(_agree(after, kept, spot) for spot in _differences(before, after))


def _loss(timeline: list[Revision], base: int, position: int) -> Loss | None:
    readable = {at: doc for at in range(base, len(timeline)) if (doc := timeline[at].document)}
    states = dict(zip(readable, align(*readable.values()), strict=True))
    old, final = states[base], states[max(states)]
    previous = dict(zip(list(states)[1:], states.values(), strict=False))
    lost: dict[Spot, int] = {}
    for spot in _undone(old, states[position - 1], states[position]):
        moves = [at for at in previous if not _agree(previous[at], states[at], spot)]
        made = max((at for at in moves if at < position), default=None)
        if made is None or timeline[made].step.kind == "save":
            continue
        meant = timeline[moves[-1]].step.kind == "write" and moves[-1] > position
        if not meant and _agree(old, final, spot):
            lost[spot] = made
    if not lost:
        return None
    own = _names(_differences(old, final))
    removed = _nodes(old).keys() - _nodes(final).keys()
    incidental = all(_leads_to(states[position - 1].get(key), removed) for key, _ in lost)
    return Loss(base, sorted(set(lost.values())), _names(lost), own, incidental)


def _leads_to(record: Any, ids: set[str]) -> bool:
    return any(str(record[end]) in ids for end in end_keys(record) or ())


def _undone(old: Records, new: Records, copy: Records) -> list[Spot]:
    """The changes from `old` to `new` that `copy` undoes; none, if it keeps any of them."""
    undone = []
    for spot in _differences(old, new):
        key, field = spot
        if field and key not in copy:
            continue  # deleting a record says nothing about its fields
        if _agree(new, copy, spot):
            return []
        if _agree(old, copy, spot):
            undone.append(spot)
    return [] if undone and _renames_newer_work(old, new, copy) else undone


def _differences(old: Records, new: Records) -> Iterator[Spot]:
    for key in {**old, **new}:
        before, after = old.get(key, ABSENT), new.get(key, ABSENT)
        if not (isinstance(before, dict) and isinstance(after, dict)):
            if before is ABSENT or after is ABSENT or not same(before, after):
                yield key, ()
        elif not same(before, after):
            fields = dict.fromkeys((*_fields(before), *_fields(after)))
            yield from ((key, field) for field in fields if not _agree(old, new, (key, field)))


def _fields(record: dict[str, Any]) -> Iterator[Field]:
    for name, value in record.items():
        if name == "refs" and isinstance(value, list) and all(isinstance(v, str) for v in value):
            yield from ((name, ref) for ref in value)
        else:
            yield (name,)


def _agree(one: Records, other: Records, spot: Spot) -> bool:
    first, second = _value(one, spot), _value(other, spot)
    return first is second or (first is not ABSENT and second is not ABSENT and same(first, second))


def _value(records: Records, spot: Spot) -> Any:
    key, field = spot
    record = records.get(key, ABSENT)
    if not field:
        return {} if isinstance(record, dict) else record
    value = record.get(field[0], ABSENT) if isinstance(record, dict) else ABSENT
    if len(field) == 1:
        return value
    return isinstance(value, list) and field[1] in value


def _names(spots: Iterable[Spot]) -> list[str]:
    return [str(key) for key in dict.fromkeys(key for key, _ in spots)]


def _renames_newer_work(old: Records, new: Records, copy: Records) -> bool:
    """Whether `copy` holds, under a new id, a node that only `new` has in that form."""
    before, now, after = map(_nodes, (old, new, copy))
    gone, fresh = now.keys() - after.keys(), after.keys() - now.keys() - before.keys()
    if not (gone and fresh):
        return False
    moved = gone | fresh
    shapes = set(_shapes(copy, fresh, moved)) - set(_shapes(old, gone & before.keys(), moved))
    return not shapes.isdisjoint(_shapes(new, gone, moved))


def _nodes(records: Records) -> dict[str, Document]:
    nodes = (record for key, record in records.items() if key.section == "nodes")
    return {str(node["id"]): node for node in nodes if isinstance(node, dict) and "id" in node}


def _shapes(records: Records, ids: set[str], moved: set[str]) -> Iterator[tuple[bytes, ...]]:
    """The fields and edges of each of the nodes `ids`, with the `moved` ids taken out."""
    nodes = _nodes(records)
    # A moved node is then known by its other fields, or any two of them would look alike.
    unnamed = {name: nodes[name] | {"id": "", "parent": ""} for name in moved & nodes.keys()}

    def blanked(record: Document, names: Iterable[str]) -> bytes:
        blanks = {
            name: unnamed[str(record[name])]
            for name in names
            if name in record and str(record[name]) in unnamed
        }
        return serialize_graph({"nodes": [record | blanks]})

    edges = defaultdict(list)
    for key, record in records.items():
        if key.section in EDGE_LISTS and (ends := end_keys(record)):
            for end in ids.intersection(str(record[name]) for name in ends):
                edges[end].append(blanked(record, ends))
    return ((blanked(nodes[name], ("id", "parent")), *sorted(edges[name])) for name in ids)
