"""The aliases that a `use` statement makes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.checker.languages.php.forms import Kind, last_part
from archline.checker.languages.php.namespaces import Alias
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_KINDS: dict[str, Kind] = {"function": "function", "const": "const"}


def aliases_in(tree: SyntaxTree, statement: Node) -> Iterator[tuple[str, Alias]]:
    """Each with the short name that it gives."""
    group = statement.child_by_field_name("body")
    prefix = "".join(f"{text_of(name)}\\" for name in _children(statement, "namespace_name"))
    kind = _kind_of(statement, "class")
    for clause in _children(group or statement, "namespace_use_clause"):
        if group is None:
            kind = _kind_of(clause, kind)  # the first entry holds the word for all of them
        name, *renamed = _children(clause, "name", "qualified_name")
        if name.is_missing:
            continue  # the grammar wants one more after a last comma
        full_name = (prefix + text_of(name)).lstrip("\\")
        short_name = text_of(renamed[0]) if renamed else last_part(full_name)
        span = tree.span(name, name)
        own_kind = _kind_of(clause, kind)
        yield short_name, Alias(own_kind, full_name, line_of(statement), text_of(name), span, {})


def _children(node: Node, *types: str) -> list[Node]:
    return [child for child in node.named_children if child.type in types]


def _kind_of(node: Node, otherwise: Kind) -> Kind:
    word = node.child_by_field_name("type")
    if word is None:
        return otherwise
    return _KINDS.get(word.type, otherwise)
