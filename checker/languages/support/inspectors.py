"""Inspectors that find a file's comments with the language's own lexer or grammar."""

from collections.abc import Sequence
from typing import ClassVar

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Detail, Span
from archline.checker.languages.inspector import Inspector
from archline.checker.languages.support.lexing import Lexer
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.syntax_trees import SyntaxTree


class LexedInspector(Inspector[Detail]):
    lexer: ClassVar[Lexer]

    @cached_property
    def masked(self) -> MaskedText:
        return self.lexer.mask(self.text)

    def comments(self) -> Sequence[Span]:
        return self.masked.comments


class ParsedInspector(Inspector[Detail]):
    grammar: ClassVar[str]
    entry: ClassVar[str] = "language"
    comment_types: ClassVar[tuple[str, ...]] = ("comment",)  # of the grammar's nodes

    @cached_property
    def tree(self) -> SyntaxTree:
        return SyntaxTree(self.text, self.grammar, self.entry)

    def comments(self) -> Sequence[Span]:
        query = " ".join(f"({name}) @comment" for name in self.comment_types)
        nodes = [match["comment"] for match in self.tree.matches(query)]
        spans: list[Span] = []
        for node in sorted(nodes, key=lambda node: (node.start_byte, -node.end_byte)):
            start, end = self.tree.span(node, node)
            if not spans or start >= spans[-1].end:  # one may lie inside another
                spans.append(Span(start, start + len(self.text[start:end].rstrip("\n"))))
        return spans
