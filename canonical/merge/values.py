"""Three-way merges of one record, one field, and the order of a list."""

from collections.abc import Collection, Hashable
from typing import Any, NamedTuple, TypeVar

from archline.canonical.base.wording import quote, some
from archline.canonical.graph.alignment import ABSENT, identical, same

_Item = TypeVar("_Item", bound=Hashable)
_CLASH = object()


class Outcome(NamedTuple):
    """A merged value, as it is when conflicts go our way and when they go theirs."""

    ours: Any
    theirs: Any
    cause: str = ""  # empty if there is no conflict


def merge_record(base: Any, ours: Any, theirs: Any) -> Outcome:
    """Any of the three may be ABSENT."""
    if not all(isinstance(value, dict) for value in (base, ours, theirs)):
        if (value := _merge_value(base, ours, theirs)) is not _CLASH:
            return Outcome(value, value)
        if base is ABSENT:
            return Outcome(ours, theirs, "added on both sides, with different content")
        if ours is ABSENT or theirs is ABSENT:
            return Outcome(ours, theirs, "edited on one side and deleted on the other")
        return Outcome(ours, theirs, "changed in two ways")
    if identical(base, theirs):
        return Outcome(ours, ours)
    our_way, their_way, clashes = {}, {}, []
    for name in ours | theirs:
        old, mine, other = (record.get(name, ABSENT) for record in (base, ours, theirs))
        value = _merge_value(old, mine, other)
        if value is _CLASH and name == "refs":
            value = _merge_refs(old, mine, other)
        if value is _CLASH:
            clashes.append(quote(name))
        our_way[name], their_way[name] = (mine, other) if value is _CLASH else (value, value)
    cause = f"{some(clashes)} changed in two ways" if clashes else ""
    return Outcome(without_absent(our_way), without_absent(their_way), cause)


def without_absent(record: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if value is not ABSENT}


def _merge_value(base: Any, ours: Any, theirs: Any) -> Any:
    if identical(base, theirs):
        return ours
    if identical(base, ours):
        return theirs
    if same(ours, theirs) or same(base, theirs):
        return _with_respellings(ours, base, theirs)
    return _with_respellings(theirs, base, ours) if same(base, ours) else _CLASH


def _with_respellings(winner: Any, base: Any, loser: Any) -> Any:
    """A copy of `winner` with the numbers that only `loser` has respelt."""
    root = [winner]
    pending: list[tuple[Any, Any, Any, Any]] = [(root, 0, base, loser)]
    while pending:
        holder, at, old, other = pending.pop()
        value = holder[at]
        if all(isinstance(v, dict) for v in (value, old, other)):
            holder[at] = copy = value.copy()
            pending += ((copy, k, old[k], other[k]) for k in value if k in old and k in other)
        elif all(isinstance(v, list) for v in (value, old, other)):
            holder[at] = copy = value.copy()
            shortest = min(len(value), len(old), len(other))
            pending += ((copy, n, old[n], other[n]) for n in range(shortest))
        elif identical(value, old) and same(value, other):
            holder[at] = other
    return root[0]


def _merge_refs(*versions: Any) -> Any:
    lists: list[Any] = [[] if refs is ABSENT else refs for refs in versions]
    if not all(isinstance(refs, list) and all(isinstance(r, str) for r in refs) for refs in lists):
        return _CLASH
    base, ours, theirs = map(dict.fromkeys, lists)
    kept = [
        r for r in merge_order(base, ours, theirs) if r not in base or (r in ours and r in theirs)
    ]
    return kept if kept or ABSENT not in versions[1:] else ABSENT


def merge_order(
    base: Collection[_Item], ours: Collection[_Item], theirs: Collection[_Item]
) -> list[_Item]:
    """Everything that either side has, in the order of the side that reordered (ours, if both).

    What only the other side has follows whatever it followed there.
    """

    def is_reordered(side: Collection[_Item]) -> bool:
        return [item for item in side if item in base] != [item for item in base if item in side]

    leader, other = (
        (theirs, ours) if is_reordered(theirs) and not is_reordered(ours) else (ours, theirs)
    )
    followers: dict[_Item | None, list[_Item]] = {}
    anchor = None
    for item in other:
        if item in leader:
            anchor = item
        else:
            followers.setdefault(anchor, []).append(item)
    merged: list[_Item] = []
    waiting = followers.get(None, [])
    for item in leader:
        if item in other:  # so the leader's own insertions at one place come first
            merged += waiting
            waiting = followers.get(item, [])
        merged.append(item)
    return merged + waiting
