"""Parsing, with further tries for valid code that the grammars do not know."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.support.edited_text import EditedText
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of
from archline.checker.languages.typescript.forms import Detail, Written
from archline.checker.languages.typescript.literals import strings_in, unescaped
from archline.checker.languages.typescript.reading.respellings import spellings

if TYPE_CHECKING:
    from tree_sitter import Node

# A grammar's module, and its function for the language.
_JAVASCRIPT = ("tree_sitter_javascript", "language")
_TYPESCRIPT = ("tree_sitter_typescript", "language_typescript")
_TSX = ("tree_sitter_typescript", "language_tsx")
_GRAMMARS = {
    ".ts": [_TYPESCRIPT],
    ".mts": [_TYPESCRIPT],
    ".cts": [_TYPESCRIPT],
    ".tsx": [_TSX],
    ".vue": [_TYPESCRIPT, _TSX],
}
_JAVASCRIPT_GRAMMARS = [_JAVASCRIPT, _TSX]  # the second reads most of Flow's annotations


class Reading(NamedTuple):
    """A syntax tree, with the text that it was made from."""

    tree: SyntaxTree
    source: EditedText
    text: str  # before any respelling

    def span_of(self, node: Node) -> Span:
        return self.source.original_span(self.tree.span(node, node))

    def original_text(self, node: Node) -> str:
        span = self.span_of(node)
        return self.text[span.start : span.end]

    def imports_at(
        self, start: Node, literal: Node, detail: Detail, type_only: bool = False
    ) -> list[Written]:
        """The import of each name that `literal` may be. A computed or empty one has none."""
        imports = []
        for string in strings_in(literal):
            span = self.source.original_span(self.tree.span_inside_quotes(string))
            name = unescaped(self.text[span.start : span.end])
            if name:
                imports.append(WrittenImport(line_of(start), name, span, detail, type_only))
        return imports


def best_reading(text: str, suffix: str) -> Reading:
    """The first reading without a syntax error, or else the one that gets furthest."""
    failed = []
    for source in spellings(text):
        for module, entry in _GRAMMARS.get(suffix, _JAVASCRIPT_GRAMMARS):
            reading = Reading(SyntaxTree(source.text, module, entry), source, text)
            if not reading.tree.root.has_error:
                return reading
            failed.append(reading)
    return max(failed, key=_line_of_fault)


def _line_of_fault(reading: Reading) -> int:
    fault = reading.tree.fault()
    return fault.line if fault else 0
