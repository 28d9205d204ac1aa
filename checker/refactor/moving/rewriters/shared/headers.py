"""Adding lines to the imports at the top of a file, and taking lines out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.checker.languages.api import Span
from archline.checker.refactor.moving.move import Edit


class Line(NamedTuple):
    """An import that stays."""

    key: str  # by which the imports are sorted
    statement: Span


class Header:
    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._text = text

    def among(self, lines: Sequence[Line], new: dict[str, str]) -> Iterator[Edit]:
        """Puts each new statement, given by its key, where it sorts among those of the file."""
        texts: dict[int, str] = {}
        for key in sorted(new):
            earlier = [line for line in lines if line.key < key]
            if earlier:
                statement = max(earlier).statement
                offset = self._end_of(statement)
                text = f"\n{self._indent_of(statement)}{new[key]}"
            else:
                statement = lines[0].statement
                offset = self._start_above_comments(statement)
                text = f"{new[key]}\n{self._indent_of(statement)}"
            texts[offset] = texts.get(offset, "") + text
        for offset, text in texts.items():
            yield Edit(self._path, Span(offset, offset), text)

    def below(self, statement: Span, statements: Sequence[str]) -> Edit:
        """A paragraph of its own after a statement."""
        offset = self._end_of(statement)
        return Edit(self._path, Span(offset, offset), "\n\n" + "\n".join(statements))

    def above(self, offset: int, statements: Sequence[str]) -> Edit:
        return Edit(self._path, Span(offset, offset), "\n".join(statements) + "\n\n")

    def without(self, statements: Sequence[Span]) -> Iterator[Edit]:
        """Takes out whole lines where it can, and leaves no two blank lines in a row."""
        spans: list[Span] = []
        for statement in sorted(statements):
            span = self._lines_of(statement)
            if spans and spans[-1].end == span.start:
                span = Span(spans.pop().start, span.end)
            spans.append(span)
        for start, end in spans:
            follows_a_gap = start == 0 or self._text.endswith("\n\n", 0, start)
            if follows_a_gap and self._text.startswith("\n", end) and self._text[end - 1] == "\n":
                end += 1
            yield Edit(self._path, Span(start, end), "")

    def _lines_of(self, statement: Span) -> Span:
        start = self._text.rfind("\n", 0, statement.start) + 1
        end = self._text.find("\n", statement.end) + 1
        around = self._text[start : statement.start] + self._text[statement.end : end]
        if not end or around.strip():
            return statement
        return Span(start, end)

    def _end_of(self, statement: Span) -> int:
        """After a comment on the same line, which belongs to the statement."""
        rest, _, _ = self._text[statement.end :].partition("\n")
        if rest.lstrip().startswith("//"):
            return statement.end + len(rest)
        return statement.end

    def _indent_of(self, statement: Span) -> str:
        before = self._text[self._text.rfind("\n", 0, statement.start) + 1 : statement.start]
        return "" if before.strip() else before

    def _start_above_comments(self, statement: Span) -> int:
        """An ignore comment belongs to the import below it."""
        line_start = self._text.rfind("\n", 0, statement.start) + 1
        above_start = self._text.rfind("\n", 0, max(line_start - 1, 0)) + 1
        above = self._text[above_start:line_start]
        if above.lstrip().startswith("//") and "archline:" in above:
            return above_start + above.index("//")
        return statement.start
