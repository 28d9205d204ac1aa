"""Reading a JSON file with orjson where that provably loses nothing, and exactly otherwise.

The hook reads a matrix and a baseline at every commit. For the row "hook, that graph staged", this
module compiles no regular expression, and imports the exact parser only for a file that needs it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import orjson

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import MAX_NESTING, JsonPath, require_size

if TYPE_CHECKING:
    from archline.canonical.jsontext.exact import ExactJson
    from archline.canonical.jsontext.locate import TextLines

_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")
# A fraction, an exponent, negative zero, and an integer that may not fit 64 bits.
_SIGNS_OF_A_SPELLED_NUMBER = (b".", b"0e", b"0E", b"-", b"0" * 19)
_ALL_BUT_BRACKETS = bytes(range(256)).translate(None, b"[]{}")


class ParsedJson:
    """The `value` of a JSON file, and the line of each part of it. Raises `InvalidInput`.

    `comments` allows them, which suits only a file that archline never rewrites.
    """

    def __init__(self, data: bytes, *, comments: bool) -> None:
        require_size(len(data))
        self._data = data
        self._comments = comments
        self.value: Any = self._parse()

    def line_of(self, path: JsonPath) -> int:
        """The line of the value at `path`, or of the nearest thing around it that exists."""
        return self._lines.line_of(path)

    def _parse(self) -> Any:
        try:
            value = orjson.loads(self._data)
            if _is_exact(value, self._data):
                return value
        except (orjson.JSONDecodeError, orjson.JSONEncodeError):
            pass  # the exact parser has the last word, and the better message
        return self._exact.value

    @cached_property
    def _exact(self) -> ExactJson:
        from archline.canonical.base.encoding import decode
        from archline.canonical.jsontext.exact import parse_commented_json, parse_graph_json

        text = decode(self._data)
        if self._comments:
            return parse_commented_json(text)
        return parse_graph_json(text)

    @cached_property
    def _lines(self) -> TextLines:
        from archline.canonical.jsontext.locate import TextLines

        return TextLines(self._exact.text)


def _is_exact(value: Any, data: bytes) -> bool:
    """Whether the exact parser is sure to accept `data`, and to give what orjson gave."""
    if not _has_every_key(value, data):
        return False
    skeleton = _outside_strings(data)
    return _has_only_plain_numbers(skeleton) and _is_shallow(skeleton)


def _has_every_key(value: Any, data: bytes) -> bool:
    """Whether `value` is sure to lack no key of `data`. orjson keeps only the last of a repeat.

    A dropped key takes its quotes along, so writing the value gives fewer of them. Only a quote
    that `data` spells by its code point could make up the number.
    """
    if b"\\u0022" in data:
        return False
    return orjson.dumps(value).count(b'"') == data.count(b'"')


def _has_only_plain_numbers(skeleton: bytes) -> bool:
    """Whether each number is a short run of digits, which has only one spelling."""
    zeroed = skeleton.translate(_DIGITS_TO_ZERO)
    return not any(sign in zeroed for sign in _SIGNS_OF_A_SPELLED_NUMBER)


def _is_shallow(skeleton: bytes) -> bool:
    """Whether the nesting is sure to be within its limit."""
    brackets = skeleton.translate(None, _ALL_BUT_BRACKETS)
    for _ in range(MAX_NESTING // 2):
        # This takes away the innermost level, and at most one more.
        brackets = brackets.replace(b"[]", b"").replace(b"{}", b"")
    return brackets == b""


def _outside_strings(data: bytes) -> bytes:
    """The skeleton of valid JSON: all but its strings."""
    # Escaped backslashes go first, so that one at the end of a string does not hide the quote.
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Each quote that is left opens or closes a string, so every other piece is inside one.
    return b"".join(unescaped.split(b'"')[::2])
