"""Line numbers for offsets in a text."""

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
    by_line: dict[int, set[int]] = {}
    for import_line, statement in statements:
        first = min(import_line, lines.line_at(statement.start))
        last = max(import_line, lines.line_at(statement.end - 1))
        for line in range(first, last + 1):
            by_line.setdefault(line, set()).add(import_line)
    return {line: sorted(import_lines) for line, import_lines in by_line.items()}
