"""The canonical text of a merge, with markers around the records that conflict."""

from typing import Any

import orjson

from archline.canonical.format.layout import arranged, entry_lines, lay_out
from archline.canonical.format.serialize import as_json, serialize_graph
from archline.canonical.graph.alignment import ABSENT
from archline.canonical.graph.document import Document
from archline.canonical.merge.graphs import Conflict, Merged


def marked_text(merged: Merged, marker_size: int) -> bytes:
    """Every entry but a list's last keeps its comma, whichever side it is on.

    So any choice of sides leaves at worst a trailing comma, which `fmt` mends.
    """
    if not merged.conflicts:
        return serialize_graph(merged.document)
    union = arranged(merged.union)
    by_section: dict[str, list[Conflict]] = {}
    for conflict in merged.conflicts:
        by_section.setdefault(conflict.key.section, []).append(conflict)
    parts = [b"{\n"]
    sections = list(orjson.loads(b"".join(lay_out(dict.fromkeys(union)))))  # in canonical order
    for section in sections:
        comma = b"" if section == sections[-1] else b","
        conflicts = by_section.get(section, [])
        if conflicts and conflicts[0].key.name is None:
            sides = (_section(section, side, comma) for side in conflicts[0][2:])
            parts.append(_between_markers(marker_size, *sides))
            continue
        lines = _section(section, union[section], comma).splitlines(keepends=True)
        for at, name, conflict in _places(union, section, conflicts):
            end = b"\n" if at == len(union[section]) else b",\n"
            sides = (_entry(name, side, end) for side in conflict[2:])
            lines[at] = _between_markers(marker_size, *sides)
        parts += lines
    return b"".join((*parts, b"}\n"))


def _places(
    union: Document, section: str, conflicts: list[Conflict]
) -> list[tuple[int, str | None, Conflict]]:
    """Each conflict's line within its section, and its name if the section is an object."""
    if not conflicts:
        return []
    if isinstance(union[section], dict):
        named = {conflict.key.name: conflict for conflict in conflicts}
        return [
            (at, name, named[name]) for at, name in enumerate(union[section], 1) if name in named
        ]
    if section == "nodes" and not any(isinstance(n, dict) and "id" in n for n in union[section]):
        return [(int(str(c.key.name)) + 1, None, c) for c in conflicts]
    held = {id(c.theirs if c.ours is ABSENT else c.ours): c for c in conflicts}
    return [(at, None, held.pop(id(e))) for at, e in enumerate(union[section], 1) if id(e) in held]


def _section(name: str, value: Any, comma: bytes) -> bytes:
    if value is ABSENT:
        return b""
    text = b"".join(lay_out({name: as_json(value)}))
    return text.removeprefix(b"{\n").removesuffix(b"\n}\n") + comma + b"\n"


def _entry(name: str | None, value: Any, end: bytes) -> bytes:
    if value is ABSENT:
        return b""
    label = b"" if name is None else entry_lines([name]) + b": "
    return b"    " + label + entry_lines([as_json(value)]) + end


def _between_markers(size: int, ours: bytes, theirs: bytes) -> bytes:
    return b"%s ours\n%s%s\n%s%s theirs\n" % (b"<" * size, ours, b"=" * size, theirs, b">" * size)
