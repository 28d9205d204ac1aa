"""The canonical text of a merge, with markers around the records that conflict."""

from typing import Any, NamedTuple

from archline.canonical.format.layout import (
    ENTRY_INDENT,
    arranged,
    entry_line,
    lay_out,
    sections_in_order,
)
from archline.canonical.format.serialize import as_json
from archline.canonical.graph.document import Document, has_positional_ids
from archline.canonical.graph.equality import ABSENT
from archline.canonical.merge.values import Conflict, ours_or_theirs


class Markers(NamedTuple):
    """How conflicts are marked."""

    size: int = 7
    shows_base: bool = False  # as git's styles diff3 and zdiff3 do


USUAL_MARKERS = Markers()


def marked_text(union: Document, conflicts: list[Conflict], markers: Markers) -> bytes:
    """The text of `union`, with both sides of each conflict in the place of its record.

    Every entry but a list's last keeps its comma, whichever side it is on. So any choice of sides
    leaves at worst a trailing comma, which `fmt` repairs.
    """
    union = arranged(union)
    conflicts_by_section: dict[str, list[Conflict]] = {}
    for conflict in conflicts:
        conflicts_by_section.setdefault(conflict.key.section, []).append(conflict)
    sections = sections_in_order(union)
    parts = [b"{\n"]
    for section in sections:
        end = _entry_end(is_last=section == sections[-1])
        own_conflicts = conflicts_by_section.get(section, [])
        parts.append(_marked_section(section, union[section], end, own_conflicts, markers))
    parts.append(b"}\n")
    return b"".join(parts)


def _marked_section(
    section: str, value: Any, end: bytes, conflicts: list[Conflict], markers: Markers
) -> bytes:
    if not conflicts:
        return _section_text(section, value, end)
    if conflicts[0].key.name is None:  # the section counts as one value
        ours = _section_text(section, conflicts[0].ours, end)
        theirs = _section_text(section, conflicts[0].theirs, end)
        base = _section_text(section, conflicts[0].base, end)
        return _between_markers(ours, base, theirs, markers)
    opening, *lines = _section_text(section, value, end).splitlines(keepends=True)
    for position, conflict in _by_position(section, value, conflicts).items():
        label = b""
        if isinstance(value, dict):
            label = entry_line(conflict.key.name) + b": "
        entry_end = _entry_end(is_last=position == len(value) - 1)
        ours = _entry_text(label, conflict.ours, entry_end)
        theirs = _entry_text(label, conflict.theirs, entry_end)
        base = _entry_text(label, conflict.base, entry_end)
        lines[position] = _between_markers(ours, base, theirs, markers)
    return opening + b"".join(lines)


def _by_position(section: str, entries: Any, conflicts: list[Conflict]) -> dict[int, Conflict]:
    """The conflicts of one section, by the position of their records among its entries."""
    if isinstance(entries, dict):
        positions = {name: position for position, name in enumerate(entries)}
        return {positions[conflict.key.name]: conflict for conflict in conflicts}
    if section == "nodes" and has_positional_ids(entries):
        return {int(str(conflict.key.name)): conflict for conflict in conflicts}
    # Sorting has moved the records, and two may be equal, so each is known by its identity.
    unplaced = {id(ours_or_theirs(conflict)): conflict for conflict in conflicts}
    placed = {}
    for position, entry in enumerate(entries):
        if id(entry) in unplaced:
            placed[position] = unplaced.pop(id(entry))
    return placed


def _section_text(section: str, value: Any, end: bytes) -> bytes:
    if value is ABSENT:
        return b""
    document = b"".join(lay_out({section: as_json(value)}))
    return document.removeprefix(b"{\n").removesuffix(b"\n}\n") + end


def _entry_text(label: bytes, value: Any, end: bytes) -> bytes:
    if value is ABSENT:
        return b""
    return ENTRY_INDENT + label + entry_line(as_json(value)) + end


def _entry_end(*, is_last: bool) -> bytes:
    if is_last:
        return b"\n"
    return b",\n"


def _between_markers(ours: bytes, base: bytes, theirs: bytes, markers: Markers) -> bytes:
    text = b"<" * markers.size + b" ours\n" + ours
    if markers.shows_base:
        text += b"|" * markers.size + b" base\n" + base
    text += b"=" * markers.size + b"\n" + theirs
    return text + b">" * markers.size + b" theirs\n"
