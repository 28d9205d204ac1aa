"""A source text with its comments and literals masked, as a lexer from `lexing` leaves it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Detail, ParseFault, Span, WrittenImport
from archline.checker.languages.support.brackets import unmatched_bracket
from archline.checker.languages.support.conflict_markers import (
    CONFLICT_CAUSE,
    first_conflict_marker,
)
from archline.checker.languages.support.lines import Lines


class StringLiteral(NamedTuple):
    span: Span  # with its quotes
    content: Span  # without them
    has_code: bool


class MaskedText:
    """`text` is as long as `source`, so that an offset means the same place in both."""

    def __init__(
        self,
        source: str,
        text: str,
        comments: Sequence[Span],
        strings: Mapping[int, StringLiteral],
        damage: tuple[int, str] | None,
    ) -> None:
        self.source = source
        self.text = text
        self.comments = comments
        self.strings = strings  # by the offset at which each starts
        self._damage = damage

    def at(self, span: Span) -> str:
        """What the source has there."""
        return self.source[span.start : span.end]

    def line_at(self, offset: int) -> int:
        return self._lines.line_at(offset)

    def written(
        self, name: Span, detail: Detail, *, statement: int | None = None, type_only: bool = False
    ) -> WrittenImport[Detail]:
        """The import of the name at that span, cited where its `statement` starts, if given."""
        line = self.line_at(name.start if statement is None else statement)
        return WrittenImport(line, self.at(name), name, detail, type_only)

    def closing(self, opening: int) -> int:
        """The offset of the bracket that closes the one at `opening`, or else the text's end."""
        return self._closings.get(opening, len(self.text))

    def fault_at(self, offset: int, cause: str) -> ParseFault:
        return ParseFault(self.line_at(offset), cause)

    def fault(self, *, brackets_match: bool = True) -> ParseFault | None:
        """A sign that code and strings may have been mistaken for each other.

        `brackets_match` says whether they always do in a sound file of the language.
        """
        marker = first_conflict_marker(self.text)
        if marker is not None:
            return self.fault_at(marker, CONFLICT_CAUSE)
        if self._damage:
            return self.fault_at(*self._damage)
        unmatched = brackets_match and unmatched_bracket(self.text)
        if unmatched:
            return self.fault_at(*unmatched)
        return None

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.source)

    @cached_property
    def _closings(self) -> dict[int, int]:
        closings = {}
        opened = []
        for bracket in re.finditer(r"[][(){}]", self.text):
            if bracket[0] in "([{":
                opened.append(bracket.start())
            elif opened:
                closings[opened.pop()] = bracket.start()
        return closings
