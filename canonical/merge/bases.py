"""A base that is itself a merge with conflicts.

Two branches that have merged each other have two merge bases. git merges those first, and hands
the result on as the base, markers and all. Where it has markers, neither side can be told to be
the one that made a change, so the sides must agree there.
"""

import re
from typing import Any

from archline.canonical.graph.alignment import Entries
from archline.canonical.graph.equality import ABSENT, same

# No line of JSON starts with one of these, so the marker's length does not matter.
_START = b"<"
_BASE = b"|"
_MIDDLE = b"="
_END = b">"

# Stands for a value on which the two bases differ. No value of a side is the same as it.
_UNDECIDED = object()


def halves_of(data: bytes) -> tuple[bytes, bytes] | None:
    """The text with the first half of each conflict, and with the second. None if it has none."""
    if not re.search(rb"\n<", data):
        return None
    return _with_half(data, _START), _with_half(data, _MIDDLE)


def _with_half(data: bytes, wanted: bytes) -> bytes:
    """The text, with only the lines that follow the `wanted` marker of each conflict."""
    kept = []
    last_markers: list[bytes] = []  # of each open conflict: a third base nests them
    unwanted = 0  # how many of those are not the wanted one
    for line in data.splitlines(keepends=True):
        first = line[:1]
        if first in (_BASE, _MIDDLE, _END) and last_markers:
            if last_markers.pop() != wanted:
                unwanted -= 1
        elif first != _START:
            if not unwanted:
                kept.append(line)
            continue
        if first != _END:
            last_markers.append(first)
            if first != wanted:
                unwanted += 1
    return b"".join(kept)


def common_base(one: Entries, other: Entries) -> Entries:
    """The entries of two bases as one, in which what they differ on matches neither side."""
    entries = {}
    for key in one | other:
        entries[key] = _common_entry(one.get(key, ABSENT), other.get(key, ABSENT))
    return entries


def _common_entry(one: Any, other: Any) -> Any:
    if same(one, other):
        return one
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return _UNDECIDED
    record = {}
    for name in one | other:
        if same(one.get(name, ABSENT), other.get(name, ABSENT)):
            record[name] = one[name]
        else:
            record[name] = _UNDECIDED
    return record
