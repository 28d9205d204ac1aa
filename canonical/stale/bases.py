"""Ruling out, by lines alone, the revisions that a save cannot be an old copy of."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import orjson

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import lines_of
from archline.canonical.format.layout import ENTRY_INDENT
from archline.canonical.format.reader import GraphFile

_Read = Callable[[], bytes]  # gives a revision's bytes

_RECORD_START = ENTRY_INDENT + b"{"
_TABLE_ENTRY_START = ENTRY_INDENT + b'"'
_MOST_RECORDS_TRIED = 3


def possible_bases(earlier: Sequence[_Read], latest: _Read, saved: _Read) -> Iterator[int]:
    """The positions in `earlier`, newest first, that `saved` could be an old copy of.

    It is no copy of a revision if it keeps a record that was written after it. Lines show that
    without parsing the graph, and nearly always do.
    """
    latest_lines = _lines(latest)
    kept_lines = latest_lines & _lines(saved)
    if _suggests_another_layout(kept_lines, latest_lines):
        latest_lines = _lines(latest, formatted=True)
        kept_lines = latest_lines & _lines(saved, formatted=True)
    for position in reversed(range(len(earlier))):
        old_lines = _lines(earlier[position])
        if old_lines == latest_lines:
            continue  # a copy of it would undo nothing
        if not _has_new_record(gained=kept_lines - old_lines, dropped=old_lines - latest_lines):
            yield position


def _lines(read: _Read, *, formatted: bool = False) -> set[bytes]:
    """None at all for a revision that cannot be read."""
    try:
        data = read()
        if formatted:
            data = GraphFile(data).formatted()
    except (InvalidInput, OSError):
        return set()
    return lines_of(data)


def _suggests_another_layout(kept_lines: set[bytes], latest_lines: set[bytes]) -> bool:
    """Whether a save kept less than half of the lines, or none that is a record."""
    if len(kept_lines) < len(latest_lines) / 2:
        return True
    return not any(_is_record(line) for line in kept_lines)


def _has_new_record(*, gained: set[bytes], dropped: set[bytes]) -> bool:
    """Whether a gained line is surely a new record, and not a dropped one in another spelling."""
    gained_records = islice(filter(_is_record, gained), _MOST_RECORDS_TRIED)
    try:
        dropped_values = [_parse_line(line) for line in dropped if b"{" in line]
        return any(_parse_line(line) not in dropped_values for line in gained_records)
    except ValueError:
        return False  # not one record a line, so lines prove nothing


def _is_record(line: bytes) -> bool:
    return line.startswith(_RECORD_START) and line.endswith(b"}")


def _parse_line(line: bytes) -> object:
    """The record of a list, or the entry of a table, on this line. Raises `ValueError` if none."""
    if _is_record(line):
        return orjson.loads(line)
    if line.startswith(_TABLE_ENTRY_START) and line.endswith(b"}"):
        return orjson.loads(b"{" + line + b"}")
    raise ValueError("not a whole entry")
