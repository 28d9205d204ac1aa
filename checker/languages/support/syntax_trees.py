"""What the languages that are read with tree-sitter have in common.

tree-sitter is an optional extra, and a scan that the cache serves never needs it. So it is imported
only when a file is parsed, and other modules import its `Node` only for type checking.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import KEEP_BAD_BYTES, ParseFault, Span
from archline.checker.languages.support.parse_limits import (
    matches_within_limits,
    parse_within_limits,
)

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query

SYNTAX_ERROR = "a syntax error, or syntax that the grammar does not know"

_CAPSULE_NAME = b"tree_sitter.Language"  # a capsule keeps no copy, so this must outlive it
_STRIDE = 256  # characters from one landmark to the next


@cache
def _grammar(module: str, entry: str) -> Language:
    from tree_sitter import Language

    grammar = getattr(import_module(module), entry)()
    if isinstance(grammar, int):
        grammar = _capsule_of(grammar)
    return Language(grammar)


def _capsule_of(address: int) -> object:
    """Perl's wheel gives a bare address, which tree-sitter deprecates. The others give this."""
    from ctypes import PYFUNCTYPE, c_char_p, c_void_p, py_object, pythonapi

    signature = PYFUNCTYPE(py_object, c_void_p, c_char_p, c_void_p)
    new_capsule = signature(("PyCapsule_New", pythonapi))
    return new_capsule(address, _CAPSULE_NAME, None)


@cache
def _query(language: Language, pattern: str) -> Query:
    from tree_sitter import Query

    return Query(language, pattern)


class SyntaxTree:
    """A parsed text.

    `grammar` is a module such as `tree_sitter_java`, and `entry` its function for the language.
    Parsing and `matches` raise `LimitExceeded` for a text that is too large, or takes too long.
    """

    def __init__(self, text: str, grammar: str, entry: str = "language") -> None:
        from tree_sitter import Parser

        self.data = text.encode(errors=KEEP_BAD_BYTES)  # what the nodes' byte offsets count
        self._language = _grammar(grammar, entry)
        self.root = parse_within_limits(Parser(self._language), self.data).root_node
        self._text = text
        self._has_wide_characters = len(self.data) != len(text)

    def matches(self, pattern: str) -> Iterator[dict[str, Node]]:
        """The nodes that each match of a tree-sitter query captures, by name."""
        from tree_sitter import QueryCursor

        cursor = QueryCursor(_query(self._language, pattern))
        for _, captures in matches_within_limits(cursor, self.root):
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
                return ParseFault(line_of(node), SYNTAX_ERROR)
            node = broken[0]

    def fault_at(self, byte: int, cause: str) -> ParseFault:
        return ParseFault(self.data.count(b"\n", 0, byte) + 1, cause)

    def _character_at(self, byte: int) -> int:
        """A byte offset in characters. Only the text since the last landmark is counted."""
        if not self._has_wide_characters:
            return byte
        strides = bisect_right(self._landmarks, byte) - 1
        rest = self.data[self._landmarks[strides] : byte].decode(errors=KEEP_BAD_BYTES)
        return strides * _STRIDE + len(rest)

    @cached_property
    def _landmarks(self) -> list[int]:
        """The byte at which each stride of characters starts."""
        landmarks = []
        byte = 0
        for start in range(0, len(self._text), _STRIDE):
            landmarks.append(byte)
            byte += len(self._text[start : start + _STRIDE].encode(errors=KEEP_BAD_BYTES))
        return landmarks


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def line_of(node: Node) -> int:
    row, _ = node.start_point
    return row + 1
