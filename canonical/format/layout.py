"""The canonical bytes of format 1. They are frozen: golden tests hold them.

A document's top-level values are its sections, and each entry of a section gets one line. For the
row "fmt --check, 400,000 records", entries are laid out a batch at a time, and with `map`, so that
the work on each happens inside orjson and the interpreter's C loops.
"""

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import Any

import orjson

from archline.canonical.base.errors import MAX_NESTING, TOO_DEEP, LimitExceeded
from archline.canonical.graph.document import (
    Document,
    Id,
    Record,
    edge_ends,
    edge_list_key,
    is_sorted,
    node_ids,
)

ENTRY_INDENT = b"    "
NEXT_ENTRY = b",\n" + ENTRY_INDENT

_FIRST_SECTIONS = "$schema archline version id title description lanes kinds classes".split()
_LAST_SECTIONS = "regions labels panels nodes edges links".split()
_FIRST_FIELDS = (
    "id from to source target fromNode toNode kind label parent lane class region refs".split()
)
_BATCH_ENTRIES = 1000
# Some editors, and Python's splitlines, end a line at these, and orjson leaves them raw.
_LINE_BREAK_ESCAPES = {
    "\u0085".encode(): rb"\u0085",
    "\u2028".encode(): rb"\u2028",
    "\u2029".encode(): rb"\u2029",
}
_ALL_BUT_OPENERS_AND_LF = bytes(set(range(256)) - set(b"[{\n"))
_MAX_ENTRY_NESTING = MAX_NESTING - 2  # the document and the section are the first two levels


def lay_out(document: Mapping[str, Any]) -> Iterator[bytes]:
    """The canonical form, in pieces. The values must be as the exact reader gives them."""
    separator = b"{\n  "
    for section in sections_in_order(document):
        yield separator + _compact(section) + b": "
        separator = b",\n  "
        value = document[section]
        if value and isinstance(value, list):
            yield from _list_pieces(value)
        elif value and isinstance(value, dict):
            yield _table_lines(value)
        else:
            yield _compact(value)
    yield b"\n}\n"


def sections_in_order(document: Mapping[str, Any]) -> tuple[str, ...]:
    """The document's top-level keys, in canonical order."""
    return _in_order(document, first=_FIRST_SECTIONS, last=_LAST_SECTIONS)


def arranged(document: Document) -> Document:
    """The document with its entries sorted, if it asks for that."""
    if not is_sorted(document):
        return document
    result = dict(document)
    for section, value in document.items():
        if isinstance(value, dict):
            result[section] = {name: value[name] for name in sorted(value)}
    nodes = document["nodes"]
    result["nodes"] = _sorted_by(_sort_keys(node_ids(nodes)), nodes)
    edge_list = edge_list_key(document)
    if edge_list in document:
        starts, ends = edge_ends(document)
        keys = list(zip(_sort_keys(starts), _sort_keys(ends), strict=True))
        result[edge_list] = _sorted_by(keys, document[edge_list])
    return result


def _sort_keys(ids: list[Id]) -> Sequence[Any]:
    """A key for each id, by which integers come before strings."""
    if len(set(map(type, ids))) == 1:
        return ids
    return [(isinstance(id_, str), id_) for id_ in ids]


def _sorted_by(keys: Sequence[Any], records: list[Record]) -> list[Record]:
    """The records in the order of their keys. Those with one key go in the order of their lines."""
    # The row "fmt --check, sorted and nested" needs a list that is in order to be left alone.
    next_keys = islice(keys, 1, None)
    if all(map(operator.lt, keys, next_keys)):
        return records
    key_at = keys.__getitem__
    positions = sorted(range(len(keys)), key=key_at)
    result = []
    for _, tied_positions in groupby(positions, key=key_at):
        tied = [records[position] for position in tied_positions]
        if len(tied) > 1:
            tied.sort(key=entry_line)
        result += tied
    return result


def _list_pieces(entries: list[Any]) -> Iterator[bytes]:
    separator = b"[\n" + ENTRY_INDENT
    for start in range(0, len(entries), _BATCH_ENTRIES):
        yield separator
        yield entry_lines(entries[start : start + _BATCH_ENTRIES])
        separator = NEXT_ENTRY
    yield b"\n  ]"


def _table_lines(table: dict[str, Any]) -> bytes:
    lines = [_compact(name) + b": " + entry_line(entry) for name, entry in table.items()]
    return b"{\n" + ENTRY_INDENT + NEXT_ENTRY.join(lines) + b"\n  }"


def entry_line(entry: Any) -> bytes:
    """One entry of a section, without indent or line end."""
    return entry_lines([entry])


def entry_lines(entries: list[Any]) -> bytes:
    """Entries of a top-level list, one a line, without the first indent or the last line end."""
    lines = _flat_record_lines(entries)
    if lines is None:
        lines = NEXT_ENTRY.join(map(_compact_entry, entries))
    if _may_be_too_deep(lines) and _nesting(entries) > _MAX_ENTRY_NESTING:
        raise LimitExceeded(TOO_DEEP)
    return lines


def _flat_record_lines(entries: list[Any]) -> bytes | None:
    """The lines of records that hold no object, from one call to orjson. None for other entries."""
    if set(map(type, entries)) != {dict}:
        return None
    if not _have_fields_in_order(entries):
        entries = [_template(tuple(record)) | record for record in entries]
    listing = _compact(entries)
    # With one opening brace to a record, none is nested or in a string: each one starts a line.
    if listing.count(b"{") != len(entries):
        return None
    without_brackets = listing[1:-1]
    return without_brackets.replace(b",{", NEXT_ENTRY + b"{")


def _have_fields_in_order(records: list[Record]) -> bool:
    # Many records have the same keys, so each order of keys is checked only once.
    key_orders = set(map(tuple, records))
    return all(keys == tuple(_template(keys)) for keys in key_orders)


def _compact_entry(entry: Any) -> bytes:
    """A record's own fields are in canonical order, and any keys below them in sorted order."""
    if not isinstance(entry, dict):
        return _compact(entry, orjson.OPT_SORT_KEYS)
    record = _template(tuple(entry)) | entry
    for key, value in record.items():
        # Quicker than `isinstance`, for the row "fmt --check, sorted and nested".
        if type(value) is dict or type(value) is list:
            record[key] = orjson.Fragment(_compact(value, orjson.OPT_SORT_KEYS))
    return _compact(record)


@lru_cache(maxsize=8192)
def _template(keys: tuple[str, ...]) -> Record:
    """An empty record with these keys in canonical order. `template | record` reorders a record."""
    return dict.fromkeys(_in_order(keys, first=_FIRST_FIELDS, last=()))


def _in_order(keys: Iterable[str], *, first: Sequence[str], last: Sequence[str]) -> tuple[str, ...]:
    """The keys, with those that `first` and `last` do not name in sorted order between them."""
    present = set(keys)
    others = sorted(present.difference(first, last))
    order = [*first, *others, *last]
    return tuple(key for key in order if key in present)


def _compact(value: Any, options: int = 0) -> bytes:
    """JSON with no space in it, and with each number as it was spelt."""
    try:
        # Spelled numbers are subclasses, which this option hands to `_as_spelt`.
        data = orjson.dumps(value, _as_spelt, options | orjson.OPT_PASSTHROUGH_SUBCLASS)
    except orjson.JSONEncodeError:
        if _nesting([value]) > _MAX_ENTRY_NESTING:
            raise LimitExceeded(TOO_DEEP) from None
        raise
    if not data.isascii():
        for raw, escape in _LINE_BREAK_ESCAPES.items():
            data = data.replace(raw, escape)
    return data


def _as_spelt(number: Any) -> orjson.Fragment:
    return orjson.Fragment(number.text)


def _may_be_too_deep(lines: bytes) -> bool:
    """Whether a line has enough opening brackets to pass the limit. It spares `_nesting`."""
    openers = lines.translate(None, delete=_ALL_BUT_OPENERS_AND_LF).replace(b"{", b"[")
    return b"[" * (_MAX_ENTRY_NESTING + 1) in openers


def _nesting(values: list[Any]) -> int:
    """How many levels of lists and objects the deepest of the values has."""
    depth = 0
    while any(isinstance(value, list | dict) for value in values):
        depth += 1
        inner_values: list[Any] = []
        for value in values:
            if isinstance(value, dict):
                inner_values.extend(value.values())
            elif isinstance(value, list):
                inner_values.extend(value)
        values = inner_values
    return depth
