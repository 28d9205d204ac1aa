"""What the languages that are read with tree-sitter have in common."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from archline.checker.languages.api import ascii_compatible


@cache
def _grammar(module: str, entry: str) -> Language:
    return Language(getattr(import_module(module), entry)())


@cache
def _query(language: Language, pattern: str) -> Query:
    return Query(language, pattern)


class SyntaxTree:
    """`grammar` is a module such as `tree_sitter_go`, and `entry` its function for the language."""

    def __init__(self, data: bytes, grammar: str, entry: str = "language") -> None:
        self._language = _grammar(grammar, entry)
        self.root = Parser(self._language).parse(ascii_compatible(data)).root_node

    def matches(self, pattern: str) -> Iterator[dict[str, Node]]:
        """The nodes that each match of a tree-sitter query captures, by name."""
        for _, captures in QueryCursor(_query(self._language, pattern)).matches(self.root):
            yield {name: nodes[0] for name, nodes in captures.items()}

    def fault(self) -> tuple[int, str] | None:
        """The first syntax error."""
        node = self.root
        if not node.has_error:
            return None
        while inner := next((child for child in node.children if child.has_error), None):
            node = inner
        return line_of(node), "a syntax error, or syntax that the grammar does not know"


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def line_of(node: Node) -> int:
    return node.start_point[0] + 1
