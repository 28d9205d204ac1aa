"""The check, before any rewrite, that the new bytes hold the data of the old.

It shares nothing with the writer, on purpose: the standard parser reads both sides, and keeps each
number as the bytes that spell it, so that `1`, `1.0`, `"1"` and `true` are four different things.
"""

import json
from collections import Counter
from functools import cache
from typing import Any

from archline.canonical.base.errors import ArchlineError
from archline.canonical.graph.document import Document, edge_list_key, is_sorted


def require_same_data(before: str, after: bytes) -> None:
    """Raises `ArchlineError` unless the two JSON texts hold the same data."""
    decoder = _decoder()
    old = decoder.decode(before)
    new = decoder.decode(after.decode())
    _require_equal(old, new)


def require_same_graph(graph: Document, after: bytes) -> None:
    """The same check, for a graph that is in memory, with values as the exact reader gives them."""
    old = _with_numbers_as_bytes(graph)
    new = _decoder().decode(after.decode())
    _require_equal(old, new)


def _decoder() -> json.JSONDecoder:
    # Numbers recur. Sharing their bytes saves memory in the row "fmt, indented with keys shuffled".
    as_bytes = cache(str.encode)
    return json.JSONDecoder(parse_int=as_bytes, parse_float=as_bytes)


def _with_numbers_as_bytes(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_numbers_as_bytes(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_numbers_as_bytes(item) for item in value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return getattr(value, "text", str(value)).encode()
    return value


def _require_equal(old: Document, new: Document) -> None:
    if is_sorted(old):
        # Sorting is meant to move these records, so only their order may differ.
        for section in ("nodes", edge_list_key(old)):
            if section in old and section in new and old[section] != new[section]:
                old[section] = _unordered(old[section])
                new[section] = _unordered(new[section])
    if old != new:
        raise ArchlineError(
            "formatting would change the data, so nothing was written; this is a bug in archline"
        )


def _unordered(records: list[Any]) -> Counter[str]:
    """How often each record occurs."""
    return Counter(repr(_with_keys_sorted(record)) for record in records)


def _with_keys_sorted(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_keys_sorted(value[key]) for key in sorted(value)}
    if isinstance(value, list):
        return [_with_keys_sorted(item) for item in value]
    return value
