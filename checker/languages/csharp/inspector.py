"""A closer look at a C# file."""

from collections.abc import Sequence

from archline.checker.languages.api import MakesInspector, Span, WrittenImport
from archline.checker.languages.csharp.names import USING_FORMS, Usage
from archline.checker.languages.csharp.parsing import tree_of_all_branches
from archline.checker.languages.inspector import Inspector


class CSharpInspector(Inspector[Usage]):
    def comments(self) -> Sequence[Span]:
        """They come from the grammar, since strings may hold code that holds strings."""
        tree = tree_of_all_branches(self.text)
        return [tree.span(node, node) for node in tree.comments()]

    def statement(self, written: WrittenImport[Usage]) -> Span:
        if written.detail.form in USING_FORMS:
            return self.up_to_semicolon(written.span)
        return written.span

    def is_deferred(self, written: WrittenImport[Usage]) -> bool:
        """Only the string of `Type.GetType` is. The compiler needs any other name."""
        return self.text.endswith('"', 0, written.span.start)


INSPECTOR: MakesInspector = CSharpInspector
