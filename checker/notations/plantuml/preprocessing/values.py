"""What a variable may hold: text, a whole number, or JSON data."""

import json
from typing import Any, NamedTuple

import orjson

from archline.canonical.base.errors import TOO_DEEP, LimitExceeded


class NoSuchItem(Exception):
    """A key in square brackets leads to nothing, so the line that has it cannot be read."""


class Json(NamedTuple):
    """Data, or any part of it. Its numbers are kept as written, and are text to `+` and `<`."""

    data: Any


Value = str | int | Json

_LOWEST_NUMBER = -(2**31)
_COUNT_OF_NUMBERS = 2**32


def wrapped(number: int) -> int:
    """The number in 32 bits. PlantUML's wrap round, so that none can grow without end."""
    return (number - _LOWEST_NUMBER) % _COUNT_OF_NUMBERS + _LOWEST_NUMBER


def parse_json(text: str) -> Json | None:
    """The data, or None if the text is not JSON."""
    try:
        # The standard parser, since PlantUML too takes a repeated key, and keeps `1.10` as it is.
        data = json.loads(text, parse_int=orjson.Fragment, parse_float=orjson.Fragment)
        orjson.dumps(data)  # which refuses half a surrogate pair, and very deep nesting
    except (ValueError, RecursionError, orjson.JSONEncodeError):
        return None
    return Json(data)


def text_of(value: Value) -> str:
    """The value as it is put into a line."""
    if not isinstance(value, Json):
        return str(value)
    if isinstance(value.data, str):
        return value.data
    try:
        return orjson.dumps(value.data).decode()
    except orjson.JSONEncodeError:
        raise LimitExceeded(TOO_DEEP) from None


def data_of(value: Value) -> Any:
    """The value as a part of JSON data."""
    if isinstance(value, Json):
        return value.data
    return value


def is_true(value: Value) -> bool:
    """As in PlantUML, only the number 0 and empty text are false: `"0"` and `false` are not."""
    return data_of(value) != "" and value != 0


def items_of(value: Value) -> list[Json] | None:
    """What `!foreach` goes over: a list's items, or an object's keys. Other values have none."""
    data = data_of(value)
    if isinstance(data, list | dict):
        return [Json(item) for item in data]
    return None


def field_of(value: Json, name: str) -> Json:
    """What `value.name` means. A field that is not there is empty."""
    if isinstance(value.data, dict):
        return Json(value.data.get(name, ""))
    return Json("")


def item_of(value: Json, key: str) -> Json:
    """What `value[key]` means. Raises `NoSuchItem` if it means nothing."""
    data = value.data
    if isinstance(data, dict) and key in data:
        return Json(data[key])
    if isinstance(data, list):
        try:
            if int(key) >= 0:
                return Json(data[int(key)])
        except (ValueError, IndexError):
            pass
    raise NoSuchItem
