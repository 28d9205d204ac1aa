"""The three-way merge of the order of a list."""

from collections.abc import Collection, Hashable
from typing import TypeVar

_Item = TypeVar("_Item", bound=Hashable)


def merge_order(
    base: Collection[_Item], ours: Collection[_Item], theirs: Collection[_Item]
) -> list[_Item]:
    """Everything that either side has, in the order of the side that reordered (ours, if both).

    What only the other side has follows whatever it followed there. Give each as the keys of a
    dictionary, which has both an order and a quick `in`.
    """
    if _is_reordered(theirs, base) and not _is_reordered(ours, base):
        return _interleaved(leader=theirs, other=ours)
    return _interleaved(leader=ours, other=theirs)


def _is_reordered(side: Collection[_Item], base: Collection[_Item]) -> bool:
    in_side_order = [item for item in side if item in base]
    in_base_order = [item for item in base if item in side]
    return in_side_order != in_base_order


def _interleaved(*, leader: Collection[_Item], other: Collection[_Item]) -> list[_Item]:
    # What only `other` has, by the shared item that it follows. None stands for the start.
    followers: dict[_Item | None, list[_Item]] = {}
    last_shared = None
    for item in other:
        if item in leader:
            last_shared = item
        else:
            followers.setdefault(last_shared, []).append(item)
    # Followers wait until the next shared item, so the leader's own insertions come first.
    merged: list[_Item] = []
    waiting = followers.get(None, [])
    for item in leader:
        if item in other:
            merged += waiting
            waiting = followers.get(item, [])
        merged.append(item)
    return merged + waiting
