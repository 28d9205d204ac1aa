"""The built-in functions whose value follows from their arguments alone.

One that is given what it cannot use raises `ValueError`.
"""

from collections.abc import Callable
from typing import Any

from archline.checker.notations.plantuml.preprocessing.values import (
    Json,
    Value,
    data_of,
    is_true,
    parse_json,
    text_of,
    wrapped,
)
from archline.checker.notations.text.characters import is_character


def _number(value: Value) -> int:
    return wrapped(int(text_of(value)))


def _collection(value: Value) -> list[Any] | dict[str, Any]:
    data = data_of(value)
    if not isinstance(data, list | dict):
        raise ValueError("it is neither a list nor an object")
    return data


def _list(value: Value) -> list[Any]:
    data = _collection(value)
    if not isinstance(data, list):
        raise ValueError("it is no list")
    return data


def _object(value: Value) -> dict[str, Any]:
    data = _collection(value)
    if not isinstance(data, dict):
        raise ValueError("it is no object")
    return data


def _character(code_point: Value) -> str:
    if not is_character(_number(code_point)):
        raise ValueError("it is no character")
    return chr(_number(code_point))


def _code_point(text: Value) -> int:
    return ord(text_of(text)[:1] or "\0")


def _remainder(dividend: Value, divisor: Value) -> int:
    """With the dividend's sign, as in Java."""
    if _number(divisor) == 0:
        raise ValueError("it divides by zero")
    remainder = abs(_number(dividend)) % abs(_number(divisor))
    if _number(dividend) < 0:
        return -remainder
    return remainder


def _rest_of_text(text: Value, start: Value) -> str:
    return text_of(text)[_number(start) :]


def _part_of_text(text: Value, start: Value, length: Value) -> str:
    return _rest_of_text(text, start)[: _number(length)]


def _split(text: Value, separators: Value) -> Json:
    """The pieces that are not empty. Each character of `separators` is one by itself."""
    as_line_ends = dict.fromkeys(map(ord, text_of(separators)), "\n")
    pieces = text_of(text).translate(as_line_ends).split("\n")
    return Json([piece for piece in pieces if piece])


def _size(value: Value) -> int:
    data = data_of(value)
    if isinstance(data, str | list | dict):
        return len(data)
    return 0


def _parsed(text: Value) -> Value:
    return parse_json(text_of(text)) or ""


def _keys(value: Value) -> Json:
    """An object's keys, or those of all the objects in a list."""
    data = _collection(value)
    if isinstance(data, dict):
        return Json(list(data))
    keys: list[str] = []
    for item in data:
        if isinstance(item, dict):
            keys += item
    return Json(keys)


def _has_key(value: Value, key: Value) -> int:
    data = data_of(value)
    return int(isinstance(data, dict) and text_of(key) in data)


def _json_type(value: Value) -> str:
    data = data_of(value)
    if data is None:
        return "json"
    names = {dict: "object", list: "array", str: "string", bool: "boolean"}
    return names.get(type(data), "number")


def _with_item(items: Value, item: Value) -> Json:
    return Json([*_list(items), data_of(item)])


def _with_field(fields: Value, key: Value, item: Value) -> Json:
    return Json({**_object(fields), text_of(key): data_of(item)})


def _with_replaced(value: Value, key: Value, item: Value) -> Json:
    if isinstance(_collection(value), dict):
        return _with_field(value, key, item)
    items = list(_list(value))
    if _number(key) in range(len(items)):
        items[_number(key)] = data_of(item)
    return Json(items)


def _without(value: Value, key: Value) -> Json:
    data = _collection(value)
    if isinstance(data, dict):
        return Json({name: item for name, item in data.items() if name != text_of(key)})
    return Json([item for index, item in enumerate(data) if index != _number(key)])


def _merged(first: Value, second: Value) -> Json:
    if isinstance(_collection(first), dict):
        return Json(_object(first) | _object(second))
    return Json(_list(first) + _list(second))


# By name and number of arguments.
FUNCTIONS: dict[tuple[str, int], Callable[..., Value]] = {
    ("%true", 0): lambda: 1,
    ("%false", 0): lambda: 0,
    ("%not", 1): lambda value: int(not is_true(value)),
    ("%and", 2): lambda first, second: int(is_true(first) and is_true(second)),
    ("%or", 2): lambda first, second: int(is_true(first) or is_true(second)),
    ("%xor", 2): lambda first, second: int(is_true(first) != is_true(second)),
    ("%boolval", 1): lambda value: int(text_of(value).lower() in ("true", "1")),
    ("%intval", 1): _number,
    ("%mod", 2): _remainder,
    ("%dec2hex", 1): lambda number: f"{_number(number):x}",
    ("%hex2dec", 1): lambda text: wrapped(int(text_of(text), 16)),
    ("%newline", 0): lambda: "\\n",
    ("%n", 0): lambda: "\\n",
    ("%breakline", 0): lambda: "\\n",
    ("%tab", 0): lambda: "\t",
    ("%dollar", 0): lambda: "$",
    ("%percent", 0): lambda: "%",
    ("%backslash", 0): lambda: "\\",
    ("%chr", 1): _character,
    ("%ord", 1): _code_point,
    ("%string", 1): text_of,
    ("%lower", 1): lambda text: text_of(text).lower(),
    ("%upper", 1): lambda text: text_of(text).upper(),
    ("%strlen", 1): lambda text: len(text_of(text)),
    ("%strpos", 2): lambda text, part: text_of(text).find(text_of(part)),
    ("%substr", 2): _rest_of_text,
    ("%substr", 3): _part_of_text,
    ("%splitstr", 2): _split,
    ("%size", 1): _size,
    ("%str2json", 1): _parsed,
    ("%get_json_keys", 1): _keys,
    ("%get_json_type", 1): _json_type,
    ("%json_key_exists", 2): _has_key,
    ("%json_add", 2): _with_item,
    ("%json_add", 3): _with_field,
    ("%json_set", 3): _with_replaced,
    ("%json_remove", 2): _without,
    ("%json_merge", 2): _merged,
    ("%feature", 1): lambda name: int(text_of(name).lower() in ("style", "theme")),
    # The answer must not depend on the machine that reads the diagram.
    ("%getenv", 1): lambda _: "",
}
