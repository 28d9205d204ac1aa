"""The check, before any rewrite, that the new bytes hold the data of the old.

It shares nothing with the writer: the standard parser reads both sides, and keeps each number
as the bytes that spell it, so that `1`, `1.0`, `"1"` and `true` are four different things.
"""

import json
from collections import Counter
from functools import cache
from typing import Any

from archline.canonical.base.errors import ArchlineError
from archline.canonical.graph.document import Document, edge_list_key, is_sorted


def require_same_data(before: str, after: bytes) -> None:
    spelling = cache(str.encode)
    decoder = json.JSONDecoder(parse_int=spelling, parse_float=spelling)
    old, new = decoder.decode(before), decoder.decode(after.decode())
    _require_equal(old, new)


def require_same_graph(graph: Document, after: bytes) -> None:
    """The same check, for a graph that is in memory, with values as the exact reader gives them."""
    decoder = json.JSONDecoder(parse_int=str.encode, parse_float=str.encode)
    _require_equal(_numbers_spelt(graph), decoder.decode(after.decode()))


def _numbers_spelt(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _numbers_spelt(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_numbers_spelt, value))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return getattr(value, "text", str(value)).encode()
    return value


def _require_equal(old: Document, new: Document) -> None:
    if is_sorted(old):
        for key in ("nodes", edge_list_key(old)):
            if key in old and key in new and old[key] != new[key]:
                old[key], new[key] = _unordered(old[key]), _unordered(new[key])
    if old != new:
        raise ArchlineError(
            "formatting would change the data, so nothing was written; this is a bug in archline"
        )


def _unordered(records: list[Any]) -> Counter[str]:
    return Counter(map(repr, map(_keys_sorted, records)))


def _keys_sorted(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _keys_sorted(value[key]) for key in sorted(value)}
    return list(map(_keys_sorted, value)) if isinstance(value, list) else value
