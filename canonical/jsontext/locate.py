"""Finding the line of a value in JSON text. Nothing is scanned until a line is asked for."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from archline.canonical.base.errors import JsonPath

_BETWEEN_TOKENS = re.compile(r"[ \t\r\n,:]*")
_SKIPPER = json.JSONDecoder(parse_int=str, parse_float=str)


class _Spot(NamedTuple):
    line: int  # of the key, for a member of an object
    value_line: int
    value_offset: int


class TextLines:
    """Lines in valid JSON of any layout."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._members: dict[int, dict[str | int, _Spot]] = {}

    def line_of(self, path: JsonPath) -> int:
        """The line of the value at `path`, or of the nearest thing around it that exists."""
        start = self._skip(0)
        line = self._text.count("\n", 0, start) + 1
        spot = _Spot(line, line, start)
        for step in path:
            if spot.value_offset not in self._members:
                self._members[spot.value_offset] = self._scan(spot)
            member = self._members[spot.value_offset].get(step)
            if member is None:
                break
            spot = member
        return spot.line

    def _skip(self, offset: int) -> int:
        gap = _BETWEEN_TOKENS.match(self._text, offset)
        return gap.end() if gap else offset

    def _scan(self, container: _Spot) -> dict[str | int, _Spot]:
        text, members = self._text, dict[str | int, _Spot]()
        _, line, counted = container
        opener = text[counted]
        offset = self._skip(counted + 1)
        while opener in "[{" and text[offset] not in "]}":
            key: str | int = len(members)
            key_line = line + text.count("\n", counted, offset)
            value = offset
            if opener == "{":
                key, key_end = _SKIPPER.raw_decode(text, offset)
                value = self._skip(key_end)
            line, counted = key_line + text.count("\n", offset, value), value
            members[key] = _Spot(key_line, line, value)
            offset = self._skip(_SKIPPER.raw_decode(text, value)[1])
        return members


class CanonicalLines:
    """Lines in a canonical file, where they follow from counting entries."""

    def __init__(self, document: Mapping[str, Any]) -> None:
        self._document = document
        self._key_lines: dict[str | int, int] = {}
        self._positions: dict[str | int, dict[str, int]] = {}
        line = 2
        for key, value in document.items():
            self._key_lines[key] = line
            line += len(value) + 2 if value and isinstance(value, list | dict) else 1

    def line_of(self, path: JsonPath) -> int:
        if not path or path[0] not in self._key_lines:
            return 1
        line, value = self._key_lines[path[0]], self._document[str(path[0])]
        if len(path) > 1 and isinstance(value, list) and isinstance(path[1], int):
            return line + 1 + path[1]
        if len(path) > 1 and isinstance(value, dict):
            if path[0] not in self._positions:
                self._positions[path[0]] = {key: at for at, key in enumerate(value, 1)}
            return line + self._positions[path[0]].get(str(path[1]), 0)
        return line
