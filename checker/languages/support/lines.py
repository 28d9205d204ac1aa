"""The lines of a text, and which of them an offset or a statement is on."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from archline.checker.languages.api import Span


class Lines:
    def __init__(self, text: str) -> None:
        self._starts = [0] + [found.end() for found in re.finditer("\n", text)]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def start_of(self, line: int) -> int:
        """The offset at which a line starts. Any line past the end is the last."""
        return self._starts[min(line, len(self._starts)) - 1]


def imports_by_line(statements: Iterable[tuple[int, Span]], lines: Lines) -> dict[int, list[int]]:
    """For each line, the `line` of the imports whose statements take it in.

    `statements` has each import's `line`, and the text of its statement.
    """
    extents: dict[int, tuple[int, int]] = {}  # the first and the last line, by the import's
    for import_line, statement in statements:
        first, last = extents.get(import_line, (import_line, import_line))
        first = min(first, lines.line_at(statement.start))
        last = max(last, lines.line_at(statement.end - 1))
        extents[import_line] = (first, last)
    by_line: dict[int, list[int]] = {}
    for import_line, (first, last) in sorted(extents.items()):
        for line in range(first, last + 1):
            by_line.setdefault(line, []).append(import_line)
    return by_line


def as_spaces(text: str) -> str:
    """A space for each character, but for line ends."""
    return "\n".join([" " * len(line) for line in text.split("\n")])
