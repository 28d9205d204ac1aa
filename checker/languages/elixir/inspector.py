"""A closer look at an Elixir file or a template."""

from collections.abc import Sequence

from archline.checker.languages.api import MakesInspector, Span
from archline.checker.languages.elixir.references import Reference
from archline.checker.languages.elixir.syntax import GRAMMAR
from archline.checker.languages.elixir.templates import TEMPLATE_SUFFIXES, with_plain_comments
from archline.checker.languages.support.inspectors import ParsedInspector


class ElixirInspector(ParsedInspector[Reference]):
    grammar = GRAMMAR

    def __init__(self, text: str, suffix: str) -> None:
        if suffix in TEMPLATE_SUFFIXES:
            text, self._template_comments = with_plain_comments(text)
        super().__init__(text, suffix)

    def comments(self) -> Sequence[Span]:
        if self.suffix in TEMPLATE_SUFFIXES:
            return self._template_comments
        return super().comments()


INSPECTOR: MakesInspector = ElixirInspector
