"""Writing a graph that a program built or changed."""

import json
import math
from collections.abc import Mapping
from typing import Any

from archline.canonical.base.errors import (
    MAX_NESTING,
    TOO_DEEP,
    InvalidInput,
    JsonPath,
    LimitExceeded,
    require_size,
)
from archline.canonical.base.wording import field_name
from archline.canonical.format.layout import arranged, lay_out
from archline.canonical.graph.document import require_document
from archline.canonical.jsontext.numbers import SpelledFloat, SpelledInt, read_integer


def serialize_graph(graph: Mapping[str, Any]) -> bytes:
    """The canonical bytes of `graph`.

    Numbers that came from `parse_graph` keep their spelling; other floats are written as
    Python's `repr` does. Raises `InvalidInput` for anything that JSON cannot hold.
    """
    document = require_document(as_json(graph))
    data = b"".join(lay_out(arranged(document)))
    require_size(len(data))
    return data


def json_with_graph(fields: Mapping[str, Any], graph: Mapping[str, Any]) -> bytes:
    """A JSON object that has `fields`, and then "graph", with its numbers as they are spelt."""
    unclosed = json.dumps(dict(fields), separators=(",", ":")).removesuffix("}")
    return unclosed.encode() + b',"graph":' + serialize_graph(graph).rstrip() + b"}\n"


def as_json(value: Any, path: JsonPath = ()) -> Any:
    """A copy of `value` as the exact reader would give it.

    Left to itself, orjson would write NaN as null, and its spelling of floats is not stable.
    """
    if value is None or isinstance(value, bool | SpelledFloat | SpelledInt):
        return value
    if isinstance(value, str):
        return _as_text(value, path)
    # A subclass, such as an enum, may have a `repr` that is no number.
    if isinstance(value, int):
        return read_integer(int.__repr__(value))
    if isinstance(value, float) and math.isfinite(value):
        return SpelledFloat(float.__repr__(value))
    if not isinstance(value, Mapping | list | tuple):
        raise InvalidInput(f"{field_name(path)} is {value!r}, which JSON cannot hold", path=path)
    if len(path) >= MAX_NESTING:
        raise LimitExceeded(TOO_DEEP)
    if isinstance(value, Mapping):
        return {_as_text(key, path): as_json(item, (*path, key)) for key, item in value.items()}
    return [as_json(item, (*path, position)) for position, item in enumerate(value)]


def _as_text(value: object, path: JsonPath) -> str:
    """A key or a string as a plain `str` that UTF-8 can hold."""
    if type(value) is str and value.isascii():
        return value
    where = field_name(path) or "the graph"
    if not isinstance(value, str):
        raise InvalidInput(f"{where} has the key {value!r}, which is not a string", path=path)
    try:
        return value.encode().decode()
    except UnicodeEncodeError:
        raise InvalidInput(f"{where} holds a lone surrogate", path=path) from None
