"""Changing a text before it is parsed, while spans still point into the original."""

import re
from bisect import bisect_right
from collections.abc import Callable

from archline.checker.languages.api import Span

Replacement = str | Callable[[re.Match[str]], str]


class EditedText:
    """A text that knows where each of its characters was before `substitute` was called."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._before: EditedText | None = None
        # Where each replacement ends in `text`, and how much further on that was before.
        self._ends = [0]
        self._shifts = [0]

    def substitute(self, pattern: re.Pattern[str], replacement: Replacement) -> "EditedText":
        """The text as `pattern.sub` would leave it."""
        edited = EditedText("")

        def replace(found: re.Match[str]) -> str:
            new = _replacement_for(found, replacement)
            shift = edited._shifts[-1] + len(found[0]) - len(new)
            edited._ends.append(found.end() - shift)
            edited._shifts.append(shift)
            return new

        edited.text = pattern.sub(replace, self.text)
        edited._before = self
        return edited

    def original_offset(self, offset: int) -> int:
        """Where a character was at first. One inside a replacement is counted from its start."""
        if self._before is None:
            return offset
        shift = self._shifts[bisect_right(self._ends, offset) - 1]
        return self._before.original_offset(offset + shift)

    def original_span(self, span: Span) -> Span:
        start = self.original_offset(span.start)
        if span.end == span.start:
            return Span(start, start)
        return Span(start, self.original_offset(span.end - 1) + 1)


def _replacement_for(found: re.Match[str], replacement: Replacement) -> str:
    if not isinstance(replacement, str):
        return replacement(found)
    if "\\" in replacement:  # `expand` parses its template anew at each call
        return found.expand(replacement)
    return replacement
