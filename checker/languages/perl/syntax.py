"""Parsing Perl, of which the grammar does not know all, and telling when that matters."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from archline.checker.languages.api import ParseFault, Span
from archline.checker.languages.support.conflict_markers import (
    CONFLICT_CAUSE,
    conflict_markers_in_bytes,
)
from archline.checker.languages.support.loading.loads import Regions
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of

if TYPE_CHECKING:
    from tree_sitter import Node

GRAMMAR = "tree_sitter_perl"

# Sound code that throws the grammar off, each with a replacement of the same length.
_MENDS = (
    (re.compile(r"(?<=while)( ?)\(\)(?= ?\{)"), r"\1 1"),
    (re.compile(r"@(?=#)|(?<![$\\])\$(?=\}|#[^\w{$*])"), "_"),  # in a pattern, no variable starts
    (re.compile(r"(?<![\w'\"])([$&@%][A-Za-z]\w*+)'(?=[A-Za-z]\w*+[^'\n]*$)", re.M), r"\1_"),
)

_LOADING_STATEMENT = re.compile(
    rb"""(?mx) (?: ^ | [;{] ) [ \t]*+
    (?P<keyword>
        (?: use | require ) [ \t]+ (?! v\d ) [A-Za-z][\w:]*+ (?= [ \t]*+ (?: [;('"}\d-] | qw ) )
      | (?: require | extends | with ) [ \t(]+ (?: qw | ['"][\w./:$]+['"] )
    )
    """
)
_PROSE = "[(comment) (pod) (heredoc_content) (data_section)] @it"


def parsed(text: str) -> SyntaxTree:
    """The tree of the text, or of one with the same offsets that the grammar understands better."""
    if not text.endswith("\n"):
        text += "\n"  # or else the grammar never returns from a here-document that is left open
    tree = SyntaxTree(text, GRAMMAR)
    if not tree.root.has_error:
        return tree
    for pattern, replacement in _MENDS:
        mended = pattern.sub(replacement, text)
        if mended == text:
            continue
        attempt = SyntaxTree(mended, GRAMMAR)
        if _extent_of_damage(attempt) < _extent_of_damage(tree):
            tree = attempt
            text = mended
    return tree


def damage_in(tree: SyntaxTree, statements_read: Collection[int]) -> ParseFault | None:
    """A syntax error that may hide a link. `statements_read` has where each starts, in bytes."""
    if not tree.root.has_error:
        return None
    prose = Regions(Span(*match["it"].byte_range) for match in tree.matches(_PROSE))
    for marker in conflict_markers_in_bytes(tree.data):
        if marker not in prose:
            return tree.fault_at(marker, CONFLICT_CAUSE)
    end = len(tree.data.rstrip())
    errors = list(_errors_in(tree))
    for error in errors:
        if error.is_missing and error.type == "}":
            return ParseFault(line_of(error), "a '{' is never closed")
        if error.is_error and (error.end_byte >= end or _opens_a_string(tree, error)):
            return tree.fault()
    first = min((error.start_byte for error in errors), default=0)
    for statement in _LOADING_STATEMENT.finditer(tree.data, tree.data.rfind(b"\n", 0, first) + 1):
        start = statement.start("keyword")
        if start not in statements_read and start not in prose and not _is_quoted(tree, start):
            return tree.fault_at(start, "a syntax error hides this statement")
    return None


def _errors_in(tree: SyntaxTree) -> Iterator[Node]:
    waiting = [tree.root]
    while waiting:
        node = waiting.pop()
        if node.is_error or node.is_missing:
            yield node
        waiting += [child for child in reversed(node.children) if child.has_error]


def _extent_of_damage(tree: SyntaxTree) -> int:
    return sum(error.end_byte - error.start_byte + 1 for error in _errors_in(tree))


def _opens_a_string(tree: SyntaxTree, error: Node) -> bool:
    """Where a string or a here-document is never closed, the grammar drops its opening."""
    if error.start_byte == error.end_byte:
        return True
    opening = re.compile(rb"""["'`]|q[qw]?[^\w\s]""").match(tree.data, error.start_byte)
    return opening is not None and not any(part.type.endswith("literal") for part in error.children)


def _is_quoted(tree: SyntaxTree, offset: int) -> bool:
    """Whether the place is in a string that has no error around it."""
    node = tree.root.descendant_for_byte_range(offset, offset + 1)
    if node is None or node.type != "string_content" or node.parent is None:
        return False
    around = node.parent.parent
    return around is not None and not around.has_error


def items_of(*nodes: Node) -> list[Node]:
    """The items of a list, in which Perl flattens any lists and brackets."""
    items = []
    waiting = list(reversed(nodes))
    while waiting:
        node = waiting.pop()
        if node.type in ("list_expression", "parenthesized_expression"):
            waiting += reversed(node.named_children)
        elif node.type not in ("comment", "pod"):
            items.append(node)
    return items


def arguments_of(node: Node) -> list[Node]:
    """Those of a call, or of a `use`."""
    if node.type != "use_statement":
        parts = node.children_by_field_name("arguments")
        return items_of(*[part for part in parts if part.is_named])
    heads = [node.child_by_field_name("module"), node.child_by_field_name("version")]
    return items_of(*[part for part in node.named_children if part not in heads])
