"""A closer look at a Haskell file."""

from collections.abc import Sequence

from archline.checker.languages.api import MakesInspector, Span, WrittenImport
from archline.checker.languages.haskell.imports import Origin, end_of_import, import_node
from archline.checker.languages.haskell.lexer import mask
from archline.checker.languages.inspector import Inspector
from archline.checker.languages.support.masked import MaskedText


class HaskellInspector(Inspector[Origin]):
    def __init__(self, text: str, suffix: str) -> None:
        self._masked: MaskedText = mask(text, suffix)
        super().__init__(self._masked.source, suffix)  # a literate file's `>` is no code

    def comments(self) -> Sequence[Span]:
        return self._masked.comments

    def statement(self, written: WrittenImport[Origin]) -> Span:
        return Span(written.span.start, end_of_import(self._masked, written.span))

    def names(self, written: WrittenImport[Origin]) -> Sequence[str]:
        """Those of its list. With no list, or one after `hiding`, it takes all."""
        start, end = self.statement(written)
        node = import_node(f"import {self._masked.text[start:end]}")
        listed = node and node.child_by_field_name("names")
        if node is None or listed is None or "hiding" in [each.type for each in node.children]:
            return ["*"]
        source = f"import {self.text[start:end]}"
        names = []
        for entry in listed.children_by_field_name("name"):
            for field in ("variable", "type", "operator"):
                name = entry.child_by_field_name(field)
                if name:
                    names.append(source[name.start_byte : name.end_byte].strip("() "))
        return names


INSPECTOR: MakesInspector = HaskellInspector
