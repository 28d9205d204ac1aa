"""The canonical bytes of format 1. They are frozen: golden tests hold them.

A large graph is laid out a batch of records at a time, so that the work on each record
happens inside orjson and the interpreter's C loops.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, islice
from operator import lt, or_
from typing import Any

import orjson

from archline.canonical.base.errors import MAX_NESTING, TOO_DEEP, LimitExceeded
from archline.canonical.graph.document import (
    Document,
    Id,
    edge_ends,
    edge_list_key,
    is_sorted,
    node_ids,
)

_FIRST_KEYS = (
    *("$schema", "archline", "version", "id", "title", "description"),
    *("lanes", "kinds", "classes"),
)
_LAST_KEYS = ("regions", "labels", "panels", "nodes", "edges", "links")
_RECORD_KEYS = (
    *("id", "from", "to", "source", "target", "fromNode", "toNode"),
    *("kind", "label", "parent", "lane", "class", "region", "refs"),
)
_BATCH = 1000
_NEXT_ENTRY = b",\n    "
# Some editors, and Python's splitlines, end a line at these.
_LINE_BREAKS = [(char.encode(), b"\\u%04x" % ord(char)) for char in "\x85\u2028\u2029"]
_NOT_OPENERS = bytes(set(range(256)) - set(b"[{\n"))
_ENTRY_NESTING = MAX_NESTING - 2


def lay_out(document: Mapping[str, Any]) -> Iterator[bytes]:
    """The canonical form, in pieces. The values must be as the exact reader gives them."""
    separator = b"{\n  "
    for key in _in_order(document, _FIRST_KEYS, _LAST_KEYS):
        value = document[key]
        yield separator + _compact(key) + b": "
        separator = b",\n  "
        if value and isinstance(value, list):
            for start in range(0, len(value), _BATCH):
                yield _NEXT_ENTRY if start else b"[\n    "
                yield entry_lines(value[start : start + _BATCH])
            yield b"\n  ]"
        elif value and isinstance(value, dict):
            lines = (_compact(name) + b": " + entry_lines([value[name]]) for name in value)
            yield b"{\n    " + _NEXT_ENTRY.join(lines) + b"\n  }"
        else:
            yield _compact(value)
    yield b"\n}\n"


def arranged(document: Document) -> Document:
    """The document with its entries sorted, if it asks for that."""
    if not is_sorted(document):
        return document
    result = {
        key: {name: value[name] for name in sorted(value)} if isinstance(value, dict) else value
        for key, value in document.items()
    }
    result["nodes"] = _sorted_by(_sort_keys(node_ids(document["nodes"])), document["nodes"])
    if (key := edge_list_key(document)) in document:
        starts, ends = map(_sort_keys, edge_ends(document))
        result[key] = _sorted_by(list(zip(starts, ends, strict=True)), document[key])
    return result


def _sort_keys(ids: list[Id]) -> Sequence[Any]:
    return ids if len(set(map(type, ids))) == 1 else [(isinstance(id_, str), id_) for id_ in ids]


def _sorted_by(keys: Sequence[Any], records: list[Any]) -> list[Any]:
    if all(map(lt, keys, islice(keys, 1, None))):
        return records
    result = []
    for _, tied in groupby(sorted(range(len(keys)), key=keys.__getitem__), keys.__getitem__):
        group = [records[position] for position in tied]
        result += group if len(group) == 1 else sorted(group, key=lambda r: entry_lines([r]))
    return result


def entry_lines(entries: list[Any]) -> bytes:
    """Entries of a top-level list, one a line, without the first indent or the last line end."""
    lines = _flat_record_lines(entries) or _NEXT_ENTRY.join(map(_entry, entries))
    # Only a line with that many opening brackets can be too deep, and few lines have them.
    openers = lines.translate(None, _NOT_OPENERS).replace(b"{", b"[")
    if b"[" * (_ENTRY_NESTING + 1) in openers and _nesting(entries) > _ENTRY_NESTING:
        raise LimitExceeded(TOO_DEEP)
    return lines


def _flat_record_lines(entries: list[Any]) -> bytes | None:
    """The lines of records that hold no object, from one call to orjson."""
    if set(map(type, entries)) != {dict}:
        return None
    if any(keys != tuple(_template(keys)) for keys in set(map(tuple, entries))):
        entries = list(map(or_, map(_template, map(tuple, entries)), entries))
    joined = _compact(entries)
    if joined.count(b"{") != len(entries):
        return None
    return joined[1:-1].replace(b",{", _NEXT_ENTRY + b"{")


def _entry(entry: Any) -> bytes:
    if not isinstance(entry, dict):
        return _compact(entry, orjson.OPT_SORT_KEYS)
    record = _template(tuple(entry)) | entry
    for key, value in record.items():
        if type(value) is dict or type(value) is list:
            record[key] = orjson.Fragment(_compact(value, orjson.OPT_SORT_KEYS))
    return _compact(record)


@lru_cache(maxsize=8192)
def _template(keys: tuple[str, ...]) -> dict[str, Any]:
    """These keys in a record's order. `template | record` reorders a record in one step."""
    return dict.fromkeys(_in_order(keys, _RECORD_KEYS, ()))


def _in_order(keys: Iterable[str], first: Sequence[str], last: Sequence[str]) -> tuple[str, ...]:
    present = set(keys)
    others = sorted(present.difference(first, last))
    return tuple(key for key in (*first, *others, *last) if key in present)


def _compact(value: Any, options: int = 0) -> bytes:
    try:
        data = orjson.dumps(value, _as_written, options | orjson.OPT_PASSTHROUGH_SUBCLASS)
    except orjson.JSONEncodeError:
        if _nesting([value]) > _ENTRY_NESTING:
            raise LimitExceeded(TOO_DEEP) from None
        raise
    if not data.isascii():
        for raw, escape in _LINE_BREAKS:
            data = data.replace(raw, escape)
    return data


def _as_written(number: Any) -> orjson.Fragment:
    return orjson.Fragment(number.text)


def _nesting(values: list[Any]) -> int:
    depth = 0
    while containers := [value for value in values if isinstance(value, list | dict)]:
        depth += 1
        values = [v for c in containers for v in (c.values() if isinstance(c, dict) else c)]
    return depth
