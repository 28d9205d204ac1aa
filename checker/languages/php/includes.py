"""Reading `require`, `include` and their `_once` forms."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.php.folding import Folder, operands_of, operator_of
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

INCLUDES = (
    "include_expression",
    "include_once_expression",
    "require_expression",
    "require_once_expression",
)


class Include(NamedTuple):
    template: str
    name: str  # the last piece of text in its path, or else the whole expression
    span: Span
    is_silenced: bool  # by an `@`


def include_at(tree: SyntaxTree, node: Node, folder: Folder) -> Include | None:
    """None if the path is known only at run time."""
    operands = operands_of(node)
    if not operands:
        return None
    path = operands[0]
    # The grammar takes the `or die()` after an include for a part of its path.
    while path.type == "binary_expression" and operator_of(path) in ("or", "and"):
        path = operands_of(path)[0]
    template = folder.fold(path)
    if not template:
        return None
    name = _last_text_in(path)
    is_silenced = tree.data[node.start_byte - 1 : node.start_byte] == b"@"
    return Include(template, text_of(name), tree.span(name, name), is_silenced)


def _last_text_in(path: Node) -> Node:
    node = path
    while node.type != "string_content":
        operands = operands_of(node)
        if not operands:
            return path
        node = operands[-1]
    return node
