"""Picking plain values out of Ruby's syntax nodes."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_QUOTED = ("string", "bare_string", "bare_symbol", "delimited_symbol")
_LISTS = ("array", "string_array", "symbol_array")


class Call(NamedTuple):
    node: Node
    receiver: Node | None
    method: str
    arguments: list[Node]

    def options(self) -> dict[str, Node]:
        """The values of its keyword arguments."""
        pairs = list(self.arguments)
        if pairs and pairs[-1].type == "hash":
            pairs += pairs[-1].named_children
        options = {}
        for pair in pairs:
            if pair.type == "pair":
                key = pair.child_by_field_name("key")
                options[literal_of(key)] = pair.child_by_field_name("value") or pair
        return options


def call_at(node: Node) -> Call:
    arguments = node.child_by_field_name("arguments")
    operands = operands_of(arguments) if arguments else []
    return Call(node, node.child_by_field_name("receiver"), field_text(node, "method"), operands)


def operands_of(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra]


def field_text(node: Node, field: str) -> str:
    child = node.child_by_field_name(field)
    return text_of(child) if child else ""


def items_of(nodes: list[Node]) -> list[Node]:
    """The nodes, with the items of each list in its place."""
    items = []
    for node in nodes:
        if node.type in _LISTS:
            items += operands_of(node)
        else:
            items.append(node)
    return items


def literal_of(node: Node | None) -> str:
    """What a symbol or a string without code holds, and "" for anything else."""
    if node is None:
        return ""
    if node.type in ("simple_symbol", "hash_key_symbol"):
        return text_of(node).removeprefix(":")
    if node.type == "call" and field_text(node, "method") == "freeze":
        node = node.named_children[0]
    parts = node.named_children
    if node.type in _QUOTED and len(parts) == 1 and parts[0].type == "string_content":
        return text_of(parts[0])
    return ""


def inner_span(tree: SyntaxTree, node: Node) -> Span:
    """Where a symbol has its name, or an expression its last piece of text. Else the whole."""
    whole = tree.span(node, node)
    if node.type == "simple_symbol":
        return Span(whole.start + 1, whole.end)
    pending = [node]
    while pending:
        inner = pending.pop()
        if inner.type == "string_content":
            return tree.span(inner, inner)
        pending += inner.named_children
    return whole


def constant_path(node: Node | None) -> str:
    """`A::B` or `::A`. It is "" for any other expression, such as `a::B`."""
    parts = []
    while node is not None and node.type == "scope_resolution":
        parts.append(field_text(node, "name"))
        node = node.child_by_field_name("scope")
    if node is None:
        parts.append("")
    elif node.type == "constant":
        parts.append(text_of(node))
    else:
        return ""
    return "::".join(reversed(parts))
