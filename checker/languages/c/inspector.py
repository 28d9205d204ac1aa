"""A closer look at a C or C++ file."""

from collections.abc import Sequence

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import MakesInspector, Span
from archline.checker.languages.c.directives import Detail
from archline.checker.languages.c.lexer import Lexer
from archline.checker.languages.inspector import Inspector


class CInspector(Inspector[Detail]):
    def __init__(self, text: str, suffix: str) -> None:
        super().__init__(cr_to_lf(text), suffix)

    def comments(self) -> Sequence[Span]:
        return list(Lexer(self.text).comments())


INSPECTOR: MakesInspector = CInspector
