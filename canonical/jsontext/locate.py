"""Finding the line of a value in JSON text. Nothing is scanned until a line is asked for."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from archline.canonical.base.errors import JsonPath

_BETWEEN_TOKENS = re.compile(r"[ \t\r\n,:]*")
# It leaves numbers as text, since Python refuses to convert a very long integer.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str)


class _Location(NamedTuple):
    line: int  # of the key, for a member of an object
    value_line: int
    value_offset: int


class TextLines:
    """Lines in valid JSON of any layout."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._members_by_offset: dict[int, dict[str | int, _Location]] = {}

    def line_of(self, path: JsonPath) -> int:
        """The line of the value at `path`, or of the nearest thing around it that exists."""
        start = self._next_token(0)
        line = self._text.count("\n", 0, start) + 1
        location = _Location(line=line, value_line=line, value_offset=start)
        for key in path:
            members = self._members(location)
            if key not in members:
                break
            location = members[key]
        return location.line

    def _members(self, container: _Location) -> dict[str | int, _Location]:
        if container.value_offset not in self._members_by_offset:
            self._members_by_offset[container.value_offset] = self._scan(container)
        return self._members_by_offset[container.value_offset]

    def _scan(self, container: _Location) -> dict[str | int, _Location]:
        """Where each member of an object or a list is. Any other value has none."""
        text = self._text
        opener = text[container.value_offset]
        if opener not in "[{":
            return {}
        members: dict[str | int, _Location] = {}
        previous = container  # lines are counted on from it, so that the text is read only once
        start = self._next_token(container.value_offset + 1)
        while text[start] not in "]}":
            if opener == "{":
                key, key_end = _DECODER.raw_decode(text, start)
                value_start = self._next_token(key_end)
            else:
                key = len(members)
                value_start = start
            line = previous.value_line + text.count("\n", previous.value_offset, start)
            value_line = line + text.count("\n", start, value_start)
            previous = _Location(line, value_line, value_start)
            members[key] = previous
            _, value_end = _DECODER.raw_decode(text, value_start)
            start = self._next_token(value_end)
        return members

    def _next_token(self, offset: int) -> int:
        """The offset of the next key, value or closing bracket."""
        gap = _BETWEEN_TOKENS.match(self._text, offset)
        assert gap is not None  # the pattern matches the empty string too
        return gap.end()


class CanonicalLines:
    """Lines in a canonical file, where they follow from counting entries."""

    def __init__(self, document: Mapping[str, Any]) -> None:
        self._document = document
        self._section_lines: dict[str, int] = {}
        self._entry_lines: dict[str, dict[str, int]] = {}
        line = 2  # the first holds only the opening brace
        for section, value in document.items():
            self._section_lines[section] = line
            line += 1
            if value and isinstance(value, list | dict):
                line += len(value) + 1  # its entries, and its closing bracket

    def line_of(self, path: JsonPath) -> int:
        """The line of the entry that holds `path`, or else of its top-level key."""
        if not path or path[0] not in self._section_lines:
            return 1
        section = str(path[0])
        section_line = self._section_lines[section]
        if len(path) == 1:
            return section_line
        entry = path[1]
        value = self._document[section]
        if isinstance(value, list) and isinstance(entry, int):
            return section_line + 1 + entry
        if isinstance(value, dict):
            return self._lines_by_name(section).get(str(entry), section_line)
        return section_line

    def _lines_by_name(self, section: str) -> dict[str, int]:
        if section not in self._entry_lines:
            numbered = enumerate(self._document[section], self._section_lines[section] + 1)
            self._entry_lines[section] = {name: line for line, name in numbered}
        return self._entry_lines[section]
