"""A Python file that may have to be rewritten, as a syntax tree with places in its text."""

import ast
import re
import sys
import warnings

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Span
from archline.checker.languages.support.lines import Lines
from archline.checker.refactor.moving.move import CannotMove, Edit
from archline.checker.refactor.moving.rewriters.python.bindings import Bindings

Placed = ast.stmt | ast.expr | ast.alias
# A comment that speaks to a tool about its line must also stand on a line that is split from it.
_PRAGMA = re.compile(r"[ \t]*#.*(?:noqa|ignore|disable).*")


class Source:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self._lines = Lines(text)
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            version = "{}.{}".format(*sys.version_info)
            cause = (
                f"it may have to change, and Python {version} cannot parse it; "
                "mend it, or run archline with a newer Python"
            )
            raise CannotMove.at(path, getattr(error, "lineno", None) or 1, cause) from None

    @cached_property
    def bindings(self) -> Bindings:
        return Bindings(self.tree)

    def line(self, number: int) -> str:
        start = self._lines.start_of(number)
        return self.text[start : self._end_of_line(start)]

    def span(self, node: Placed) -> Span:
        start = self._offset(node.lineno, node.col_offset)
        return Span(start, self._offset(node.end_lineno or 0, node.end_col_offset or 0))

    def replace(self, node: Placed, text: str) -> Edit:
        return Edit(self.path, self.span(node), text)

    def add_after(self, statement: ast.stmt, new_statements: list[str]) -> Edit:
        """On lines of their own, unless the statement shares its line with another."""
        start, end = self.span(statement)
        indent = self.text[self._lines.start_of(statement.lineno) : start]
        rest = self.text[end : self._end_of_line(end)]
        if indent.strip() or rest.strip()[:1] not in ("", "#"):
            return Edit(self.path, Span(end, end), "".join(f"; {new}" for new in new_statements))
        pragma = _PRAGMA.search(self.line(statement.lineno))
        comment = pragma[0] if pragma else ""
        end += len(rest)
        lines = [f"\n{indent}{new}{comment}" for new in new_statements]
        return Edit(self.path, Span(end, end), "".join(lines))

    def refusal(self, node: Placed, cause: str) -> CannotMove:
        return CannotMove.at(self.path, node.lineno, cause)

    def _end_of_line(self, offset: int) -> int:
        end = self.text.find("\n", offset)
        if end == -1:
            return len(self.text)
        return end

    def _offset(self, line: int, column_in_bytes: int) -> int:
        before = self.line(line).encode()[:column_in_bytes]
        return self._lines.start_of(line) + len(before.decode(errors="ignore"))
