"""A position in a diagram's text, and the two ways in which reading from it can fail.

No method moves the cursor back, which is what keeps reading linear.
"""

import re
from bisect import bisect_right
from itertools import accumulate

from archline.canonical.base.errors import InvalidInput
from archline.checker.model.place import Place
from archline.checker.notations.text.sketch import Line

SPACE = r"[^\S\n]"  # any white space but the end of a line

_WHITESPACE = re.compile(r"\s*")
_STATEMENT_END = re.compile(rf"{SPACE}*(?=[;\n}}]|%%|\Z)")
_OPENING_QUOTE = re.compile(r'\s*"')


class NotUnderstood(Exception):
    """One statement cannot be read. Those after it can."""


class CannotContinue(Exception):
    """Nothing from here on can be read."""

    def __init__(
        self, place: Place, cause: str, error_type: type[InvalidInput] = InvalidInput
    ) -> None:
        super().__init__(cause)
        self.place = place
        self.cause = cause
        self.error_type = error_type


def never_closed(place: Place, what: str, closer: str) -> CannotContinue:
    return CannotContinue(place, f"{what} is never closed with {closer}")


class Cursor:
    """An offset into the joined lines. Each `take` method moves it past what was found."""

    def __init__(self, lines: list[Line]) -> None:
        self.text = "\n".join(line.text for line in lines)
        self.offset = 0
        self._lines = lines
        self._line_ends = list(accumulate(len(line.text) + len("\n") for line in lines))

    def place(self) -> Place:
        """The place of the line that the cursor is in."""
        index = bisect_right(self._line_ends, self.offset)
        return self._lines[index].place

    def is_at(self, text: str) -> bool:
        return self.text.startswith(text, self.offset)

    def is_before(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.text, self.offset) is not None

    def is_at_end(self) -> bool:
        return self.offset == len(self.text)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The match, if the pattern comes next."""
        found = pattern.match(self.text, self.offset)
        if found:
            self.offset = found.end()
        return found

    def require(self, pattern: re.Pattern[str]) -> re.Match[str]:
        """As `take`, but raises `NotUnderstood` if something else comes next."""
        found = self.take(pattern)
        if found is None:
            raise NotUnderstood
        return found

    def take_exactly(self, text: str) -> bool:
        """Whether the text comes next."""
        if not self.is_at(text):
            return False
        self.offset += len(text)
        return True

    def take_until(self, closer: str, what: str) -> str:
        """The text before `closer`, on however many lines. The cursor ends up past the closer."""
        start = self.offset
        end = self.text.find(closer, start)
        if end < 0:
            raise never_closed(self.place(), what, closer)
        self.offset = end + len(closer)
        return self.text[start:end]

    def take_string(self, what: str = "the string") -> str | None:
        """What is between the quotes, if a string comes next. Mermaid has no backslash escapes."""
        if not self.take(_OPENING_QUOTE):
            return None
        return self.take_until('"', what)

    def skip_whitespace(self) -> None:
        self.take(_WHITESPACE)

    def require_statement_end(self) -> None:
        self.require(_STATEMENT_END)
