"""A closer look at a Nim file."""

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import MakesInspector, Span, WrittenImport
from archline.checker.languages.nim.imports import Detail, mask, statements
from archline.checker.languages.support.inspectors import LexedInspector
from archline.checker.languages.support.masked import MaskedText


class NimInspector(LexedInspector[Detail]):
    @cached_property
    def masked(self) -> MaskedText:
        return mask(self.text)

    def statement(self, written: WrittenImport[Detail]) -> Span:
        return self._statements.get(written.span, written.span)

    @cached_property
    def _statements(self) -> dict[Span, Span]:
        """By the span of each name in them."""
        spans = {}
        for statement in statements(self.masked):
            for written in statement.imports:
                spans[written.span] = Span(statement.start, statement.end)
        return spans


INSPECTOR: MakesInspector = NimInspector
