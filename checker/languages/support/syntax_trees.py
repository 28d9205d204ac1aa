"""What the languages that are read with tree-sitter have in common.

tree-sitter is an optional extra, and a scan that the cache serves never needs it. So it is imported
only when a file is parsed, and other modules import its `Node` only for type checking.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from archline.checker.languages.api import KEEP_BAD_BYTES, ParseFault, Span

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query


@cache
def _grammar(module: str, entry: str) -> Language:
    from tree_sitter import Language

    return Language(getattr(import_module(module), entry)())


@cache
def _query(language: Language, pattern: str) -> Query:
    from tree_sitter import Query

    return Query(language, pattern)


class SyntaxTree:
    """A parsed text.

    `grammar` is a module such as `tree_sitter_java`, and `entry` its function for the language.
    """

    def __init__(self, text: str, grammar: str, entry: str = "language") -> None:
        from tree_sitter import Parser

        self.data = text.encode(errors=KEEP_BAD_BYTES)  # what the nodes' byte offsets count
        self._language = _grammar(grammar, entry)
        self.root = Parser(self._language).parse(self.data).root_node
        self._has_wide_characters = len(self.data) != len(text)
        # The offset that was last asked for, in both units.
        self._last_byte = 0
        self._last_character = 0

    def matches(self, pattern: str) -> Iterator[dict[str, Node]]:
        """The nodes that each match of a tree-sitter query captures, by name."""
        from tree_sitter import QueryCursor

        cursor = QueryCursor(_query(self._language, pattern))
        for _, captures in cursor.matches(self.root):
            yield {name: nodes[0] for name, nodes in captures.items()}

    def span(self, first: Node, last: Node) -> Span:
        """From the start of one node to the end of another."""
        return Span(self._character_at(first.start_byte), self._character_at(last.end_byte))

    def span_inside_quotes(self, literal: Node) -> Span:
        whole = self.span(literal, literal)
        start = whole.start + 1
        return Span(start, max(start, whole.end - 1))  # a broken literal may be one quote

    def comments(self) -> Iterator[Node]:
        """The comments that start with `//` or `/*`, in order."""
        position = 0
        while True:
            position = self.data.find(b"/", position)
            if position == -1:
                return
            node = self.root.descendant_for_byte_range(position, position + 1)
            position += 1
            if node and node.type.endswith("comment"):
                position = max(position, node.end_byte)
                yield node

    def fault(self) -> ParseFault | None:
        """The first syntax error."""
        node = self.root
        if not node.has_error:
            return None
        while True:
            broken = [child for child in node.children if child.has_error]
            if not broken:
                cause = "a syntax error, or syntax that the grammar does not know"
                return ParseFault(line_of(node), cause)
            node = broken[0]

    def _character_at(self, byte: int) -> int:
        """A byte offset in characters. Only the text since the last one is counted."""
        if not self._has_wide_characters:
            return byte
        if byte >= self._last_byte:
            self._last_character += self._characters_between(self._last_byte, byte)
        else:
            self._last_character -= self._characters_between(byte, self._last_byte)
        self._last_byte = byte
        return self._last_character

    def _characters_between(self, start_byte: int, end_byte: int) -> int:
        return len(self.data[start_byte:end_byte].decode(errors=KEEP_BAD_BYTES))


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def line_of(node: Node) -> int:
    row, _ = node.start_point
    return row + 1
