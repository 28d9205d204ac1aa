"""A position in a diagram's text, and the statement loop that both grammars share.

The cursor never moves back, which is what keeps reading linear.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from archline.canonical.base.errors import InvalidInput
from archline.checker.model.place import Place
from archline.checker.notations.text.sketch import Line, Sketch

BLANK = re.compile(r"\s*")
REST_OF_LINE = re.compile(r"[^\n]*")

_BETWEEN_STATEMENTS = re.compile(r"[\s;]*")
_STATEMENT_END = re.compile(r"[^\S\n]*(?=[;\n}]|%%|\Z)")
_COMMENT = re.compile(r"%%+([^\n]*)")
_OPENING_QUOTE = re.compile(r'\s*"')
_ONE_LINE_SETTING = re.compile(
    r"direction[^\S\n]+(?:TB|TD|BT|RL|LR)\b|acc(?:Title|Descr)[^\S\n]*:(?!::)[^\n]*", re.I
)
_LONG_DESCRIPTION = re.compile(r"accDescr\s*\{", re.I)


class NotUnderstood(Exception):
    """One statement cannot be read. Those after it can."""


class Unreadable(Exception):
    """Nothing from here on can be read."""

    def __init__(self, place: Place, cause: str, error: type[InvalidInput] = InvalidInput) -> None:
        super().__init__(cause)
        self.place, self.cause, self.error = place, cause, error


def never_closed(place: Place, what: str, closer: str) -> Unreadable:
    return Unreadable(place, f"{what} is never closed with {closer}")


class Cursor:
    def __init__(self, lines: list[Line]) -> None:
        self.text = "\n".join(line.text for line in lines)
        self.at = 0
        self._lines = lines
        self._line_ends = list(accumulate(len(line.text) + 1 for line in lines))

    def place(self) -> Place:
        return self._lines[bisect_right(self._line_ends, self.at)].place

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def need(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = self.take(pattern)
        if match is None:
            raise NotUnderstood
        return match

    def take_exactly(self, text: str) -> bool:
        found = self.text.startswith(text, self.at)
        if found:
            self.at += len(text)
        return found

    def through(self, closer: str, what: str) -> str:
        """The text up to `closer`, on however many lines. The cursor ends up past it."""
        end = self.text.find(closer, self.at)
        if end < 0:
            raise never_closed(self.place(), what, closer)
        start, self.at = self.at, end + len(closer)
        return self.text[start:end]

    def string(self, what: str = "the string") -> str | None:
        """What is between the quotes, if a string comes next. Mermaid has no backslash escapes."""
        return self.through('"', what) if self.take(_OPENING_QUOTE) else None

    def end_statement(self) -> None:
        self.need(_STATEMENT_END)


def read_statements(cursor: Cursor, sketch: Sketch, statement: Callable[[Place], None]) -> None:
    """Call `statement` at the start of each one that is particular to the diagram's type."""
    while cursor.take(_BETWEEN_STATEMENTS) and cursor.at < len(cursor.text):
        start, place = cursor.at, cursor.place()
        if comment := cursor.take(_COMMENT):
            sketch.comments.append(Line(comment[1].strip(), place))
        elif cursor.take(_LONG_DESCRIPTION):
            cursor.through("}", "accDescr")
        elif not cursor.take(_ONE_LINE_SETTING):
            try:
                statement(place)
            except NotUnderstood:
                cursor.take(REST_OF_LINE)
                sketch.ignored.append(Line(" ".join(cursor.text[start : cursor.at].split()), place))
