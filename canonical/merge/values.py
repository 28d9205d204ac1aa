"""The three-way merge of one record, field by field. Any version of a value may be ABSENT."""

from typing import Any, NamedTuple

from archline.canonical.base.wording import quote, some
from archline.canonical.graph.alignment import Key
from archline.canonical.graph.document import Record
from archline.canonical.graph.equality import ABSENT, identical, same
from archline.canonical.merge.order import merge_order

# Stands for the merge of a value that the two sides have changed in different ways.
_CLASH = object()


class MergedRecord(NamedTuple):
    """A record with every clean edit, twice: with its conflicts settled our way, and their way."""

    ours: Any
    theirs: Any
    cause: str = ""  # of the conflict; empty if there is none


class Conflict(NamedTuple):
    """A record that could not be merged."""

    key: Key
    cause: str
    ours: Any  # the record with every clean edit, and our side of the rest; or ABSENT
    theirs: Any
    base: Any = ABSENT


def merge_record(base: Any, ours: Any, theirs: Any) -> MergedRecord:
    """The merge of one entry: by field if it is an object in all three, and otherwise whole."""
    if _all_are(dict, base, ours, theirs):
        return _merge_fields(base, ours, theirs)
    value = _merge_value(base, ours, theirs)
    if value is not _CLASH:
        return MergedRecord(value, value)
    if base is ABSENT:
        return MergedRecord(ours, theirs, "added on both sides, with different content")
    if ours is ABSENT or theirs is ABSENT:
        return MergedRecord(ours, theirs, "edited on one side and deleted on the other")
    return MergedRecord(ours, theirs, "changed in two ways")


def ours_or_theirs(record: MergedRecord | Conflict) -> Any:
    """Our version of the record, or theirs if we have none."""
    if record.ours is ABSENT:
        return record.theirs
    return record.ours


def without_absent(record: Record) -> Record:
    return {name: value for name, value in record.items() if value is not ABSENT}


def _merge_fields(base: Record, ours: Record, theirs: Record) -> MergedRecord:
    if identical(base, theirs):
        return MergedRecord(ours, ours)
    our_way = {}
    their_way = {}
    clashing_names = []
    for name in ours | theirs:
        base_value = base.get(name, ABSENT)
        our_value = ours.get(name, ABSENT)
        their_value = theirs.get(name, ABSENT)
        value = _merge_value(base_value, our_value, their_value)
        if value is _CLASH and name == "refs":
            value = _merge_refs(base_value, our_value, their_value)
        if value is _CLASH:
            clashing_names.append(quote(name))
            our_way[name] = our_value
            their_way[name] = their_value
        else:
            our_way[name] = value
            their_way[name] = value
    cause = ""
    if clashing_names:
        cause = f"{some(clashing_names)} changed in two ways"
    return MergedRecord(without_absent(our_way), without_absent(their_way), cause)


def _merge_value(base: Any, ours: Any, theirs: Any) -> Any:
    """The side that changed the value, or _CLASH. Respelling a number yields to a real change."""
    if identical(base, theirs):
        return ours
    if identical(base, ours):
        return theirs
    if same(ours, theirs) or same(base, theirs):
        return _with_respellings(winner=ours, base=base, loser=theirs)
    if same(base, ours):
        return _with_respellings(winner=theirs, base=base, loser=ours)
    return _CLASH


def _with_respellings(*, winner: Any, base: Any, loser: Any) -> Any:
    """A copy of `winner` with the numbers that only `loser` has respelt."""
    # Each task is a place in the copy, as a container and a key, and the other two values there.
    # The list around the winner gives it such a place too.
    outermost = [winner]
    tasks: list[tuple[Any, str | int, Any, Any]] = [(outermost, 0, base, loser)]
    while tasks:
        container, key, base_value, losing_value = tasks.pop()
        value = container[key]
        if _all_are(dict, value, base_value, losing_value):
            inner_keys = value.keys() & base_value.keys() & losing_value.keys()
        elif _all_are(list, value, base_value, losing_value):
            inner_keys = range(min(len(value), len(base_value), len(losing_value)))
        else:
            if identical(value, base_value) and same(value, losing_value):
                container[key] = losing_value
            continue
        copy = value.copy()
        container[key] = copy
        for inner_key in inner_keys:
            tasks.append((copy, inner_key, base_value[inner_key], losing_value[inner_key]))
    return outermost[0]


def _merge_refs(base: Any, ours: Any, theirs: Any) -> Any:
    """The refs that neither side removed, with those that either added; or _CLASH."""
    base_refs = _ordered_set_of(base)
    our_refs = _ordered_set_of(ours)
    their_refs = _ordered_set_of(theirs)
    if base_refs is None or our_refs is None or their_refs is None:
        return _CLASH
    kept = []
    for ref in merge_order(base_refs, our_refs, their_refs):
        is_added = ref not in base_refs
        if is_added or (ref in our_refs and ref in their_refs):
            kept.append(ref)
    if not kept and (ours is ABSENT or theirs is ABSENT):
        return ABSENT
    return kept


def _ordered_set_of(refs: Any) -> dict[str, None] | None:
    """The refs as the keys of a dictionary, or None if they are not a list of strings."""
    if refs is ABSENT:
        return {}
    if isinstance(refs, list) and _all_are(str, *refs):
        return dict.fromkeys(refs)
    return None


def _all_are(kind: type, *values: object) -> bool:
    return all(isinstance(value, kind) for value in values)
