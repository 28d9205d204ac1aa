"""A closer look at a Dart file."""

import re
from collections.abc import Sequence

from archline.checker.languages.api import MakesInspector, Span, WrittenImport
from archline.checker.languages.dart.directives import Keyword
from archline.checker.languages.dart.lexer import LEXER
from archline.checker.languages.support.inspectors import LexedInspector

_COMBINATOR = re.compile(r"\b(show|hide)\s++([\w$]++(?>\s*+,\s*+[\w$]++)*+)")


class DartInspector(LexedInspector[Keyword]):
    lexer = LEXER

    def statement(self, written: WrittenImport[Keyword]) -> Span:
        return self.up_to_semicolon(written.span)

    def is_deferred(self, written: WrittenImport[Keyword]) -> bool:
        return bool(re.search(r"\bdeferred\s+as\b", self._clauses(written)))

    def names(self, written: WrittenImport[Keyword]) -> Sequence[str]:
        """Those after `show`. Without it, a directive takes them all."""
        shown = None
        hidden: set[str] = set()
        for word, listed in _COMBINATOR.findall(self._clauses(written)):
            names = [name.strip() for name in listed.split(",")]
            if word == "hide":
                hidden.update(names)
            elif shown is None:
                shown = names
        if shown is None:
            return ["*"]
        return [name for name in shown if name not in hidden]

    def _clauses(self, written: WrittenImport[Keyword]) -> str:
        return self.masked.text[written.span.end : self.statement(written).end]


INSPECTOR: MakesInspector = DartInspector
