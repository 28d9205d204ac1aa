"""A Rust file as a row of tokens.

The grammar leaves a macro's body unparsed, and crates put whole `mod` and `use` items there. So
the syntax tree serves only to tell the tokens apart.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.api import Span
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

TYPE_KEYWORDS = ("struct", "enum", "union", "trait", "type")

_OPENERS = ("(", "[", "{")
_CLOSERS = (")", "]", "}")
_LITERALS = ("string_literal", "raw_string_literal", "char_literal")
_COMMENTS = ("line_comment", "block_comment")
_ITEM_KEYWORDS = (*TYPE_KEYWORDS, "fn", "impl", "let", "const", "static")
_ANGLE_DEPTH = {"<": 1, ">": -1, ">>": -2}
_GOES_ON_AFTER_BLOCK = ("else", "=>", "=", ".")
_LOOKAHEAD = 4


class Tokens:
    """The tokens of a file, by index.

    In `words`, a literal is a `"` and then its content, and a few empty words follow the last
    token, so that a reader can look ahead.
    """

    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._nodes: list[Node] = []
        self.words: list[str] = []
        self._collect()
        self.count = len(self.words)
        self._closers = self._match_brackets()
        self.words += [""] * _LOOKAHEAD

    def _collect(self) -> None:
        waiting = [self._tree.root]
        while waiting:
            node = waiting.pop()
            kind = node.type
            if kind in _COMMENTS:
                continue
            if kind in _LITERALS:
                _, _, after_quote = text_of(node).partition('"')
                content, _, _ = after_quote.rpartition('"')
                word = f'"{content}'
            elif node.child_count:
                waiting += reversed(node.children)
                continue
            else:
                word = text_of(node).removeprefix("r#")
            if word == "$crate":
                word = "crate"
            if word:
                self.words.append(word)
                self._nodes.append(node)

    def _match_brackets(self) -> dict[int, int]:
        closers = {}
        opened = []
        for at, word in enumerate(self.words):
            if word in _OPENERS:
                opened.append(at)
            elif word in _CLOSERS and opened:
                closers[opened.pop()] = at
        return closers

    def line(self, at: int) -> int:
        return line_of(self._nodes[at])

    def as_written(self, first: int, last: int) -> tuple[str, Span]:
        """The text and the span of the tokens from `first` to `last`."""
        nodes = self._nodes[first : last + 1]
        return "".join(map(text_of, nodes)), self._tree.span(nodes[0], nodes[-1])

    def closer(self, opener: int) -> int:
        """The bracket that closes one, or the end of the file."""
        return self._closers.get(opener, self.count)

    def item_end(self, at: int) -> int:
        """Just past the item, statement, field or match arm that starts here."""
        is_item = False
        angle_depth = 0
        while self.words[at] and self.words[at] not in _CLOSERS:
            word = self.words[at]
            if word in _ITEM_KEYWORDS:
                is_item = True
            angle_depth += _ANGLE_DEPTH.get(word, 0)
            if word in _OPENERS:
                at = self.closer(at)
            at += 1
            if word == ";":
                break
            if word == "{" and self.words[at] not in _GOES_ON_AFTER_BLOCK:
                break
            if word == "," and not is_item and angle_depth <= 0:
                break
        return at
