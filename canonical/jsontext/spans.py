"""Editing JSON text in place, so that its comments and its layout stay as they are."""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from archline.canonical.base.errors import JsonPath

_TOKEN = re.compile(r'//[^\r\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*"|[][{}]|[\w.+-]+', re.DOTALL)


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class _Open:
    """An object or a list that is still open."""

    def __init__(self, path: JsonPath, start: int, *, is_object: bool) -> None:
        self.path = path
        self.start = start
        self.is_object = is_object
        self.key: str | None = None  # that waits for its value
        self._count = 0

    def next_path(self) -> JsonPath:
        step: str | int = self._count
        if self.key is not None:
            step = self.key
        self.key = None
        self._count += 1
        return (*self.path, step)


def spans_of(text: str) -> dict[JsonPath, Span]:
    """Where each value stands in a text that `parse_commented_json` accepts."""
    spans = {}
    stack: list[_Open] = []
    for token in _TOKEN.finditer(text):
        word = token.group()
        if word.startswith("/"):
            continue
        if word in ("]", "}"):
            closed = stack.pop()
            spans[closed.path] = Span(closed.start, token.end())
        elif stack and stack[-1].is_object and stack[-1].key is None:
            stack[-1].key = json.loads(word)
        else:
            path = stack[-1].next_path() if stack else ()
            spans[path] = Span(*token.span())
            if word in ("[", "{"):
                stack.append(_Open(path, token.start(), is_object=word == "{"))
    return spans


def replaced(text: str, replacements: Mapping[Span, str]) -> str:
    """The text, with each of the spans replaced. They must not overlap."""
    pieces = []
    copied_to = 0
    for span in sorted(replacements):
        pieces += [text[copied_to : span.start], replacements[span]]
        copied_to = span.end
    return "".join(pieces) + text[copied_to:]
