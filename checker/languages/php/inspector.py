"""A closer look at a PHP file."""

from collections.abc import Sequence

from archline.checker.languages.api import MakesInspector, Span
from archline.checker.languages.php.blade import as_php
from archline.checker.languages.php.forms import Usage, Written, last_part
from archline.checker.languages.php.parsing import GRAMMAR, ONLY_CODE, has_blade_marks, tree_of
from archline.checker.languages.support.inspectors import ParsedInspector
from archline.checker.languages.support.syntax_trees import SyntaxTree


class PhpInspector(ParsedInspector[Usage]):
    def __init__(self, text: str, suffix: str) -> None:
        super().__init__(text, suffix)
        self.tree = tree_of(text)
        if "{{--" in text and has_blade_marks(self.tree):
            self.text = as_php(text)
            self.tree = SyntaxTree(self.text, GRAMMAR, ONLY_CODE)

    def statement(self, written: Written) -> Span:
        usage = written.detail
        if usage.style == "import" and not usage.is_blade:
            return self.up_to_semicolon(written.span)
        return written.span

    def is_deferred(self, written: Written) -> bool:
        return written.detail.is_deferred

    def names(self, written: Written) -> Sequence[str]:
        """A class has a file of its own, and is taken whole."""
        if written.detail.form in ("function", "const"):
            return [last_part(name) for name in written.detail.names]
        return []


INSPECTOR: MakesInspector = PhpInspector
