"""Whether an edit only moves things on a canvas."""

from typing import Any

from archline.canonical.graph.alignment import Entries
from archline.canonical.graph.equality import ABSENT, same
from archline.canonical.stale.fields import Field

# The keys under which editors keep a place or a size, and what they change along with a drag.
_POSITION_KEYS = frozenset(
    """
    x y z fx fy vx vy w h width height size pos position positions positionAbsolute bounds
    points waypoints vertices bendPoints fromSide toSide viewport zoom pan
    selected dragging resizing measured zIndex
    """.split()
)


def is_position(field: Field) -> bool:
    return field.name in _POSITION_KEYS or field.record.section in _POSITION_KEYS


def only_moves(before: Entries, after: Entries) -> bool:
    """Whether something differs, and all that does is a position."""
    has_moved = False
    for key in before | after:
        old = before.get(key, ABSENT)
        new = after.get(key, ABSENT)
        if same(old, new):
            continue
        if key.section not in _POSITION_KEYS and not _differ_only_in_position(old, new):
            return False
        has_moved = True
    return has_moved


def _differ_only_in_position(old: Any, new: Any) -> bool:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return same(old, new)
    for name in (old.keys() | new.keys()) - _POSITION_KEYS:
        if not _differ_only_in_position(old.get(name, ABSENT), new.get(name, ABSENT)):
            return False
    return True
