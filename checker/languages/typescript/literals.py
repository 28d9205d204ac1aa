"""Strings, arguments and properties in a syntax tree."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

# These have the value of the expression in them.
WRAPPERS = frozenset(
    "parenthesized_expression as_expression satisfies_expression non_null_expression".split()
)

_ESCAPE = r"""(?x) \\ (?:
      x (?P<byte> [\da-fA-F]{2} )
    | u (?P<unit> [\da-fA-F]{4} )
    | u \{ (?P<point> [\da-fA-F]{1,6} ) \}
    | \n
    | (?P<itself> . )
)"""
_SURROGATES = range(0xD800, 0xE000)
_LAST_CODE_POINT = 0x10FFFF


def parts_of(node: Node) -> list[Node]:
    """A node's children, less punctuation and comments."""
    return [child for child in node.named_children if child.type != "comment"]


def unwrapped(node: Node) -> Node:
    """An expression without the parentheses and casts around it."""
    while node.type in WRAPPERS and parts_of(node):
        node = parts_of(node)[0]
    return node


def arguments_of(call: Node) -> list[Node]:
    arguments = call.child_by_field_name("arguments")
    if arguments is None or arguments.type != "arguments":
        return []
    return [unwrapped(argument) for argument in parts_of(arguments)]


def field_text(node: Node, field: str) -> str:
    """The text of one of a node's fields, which is empty if it has none."""
    child = node.child_by_field_name(field)
    if child is None:
        return ""
    return text_of(child)


def holder_by(node: Node, field: str) -> Node | None:
    """The node's parent, if the node is that field of it."""
    holder = node.parent
    if holder and holder.child_by_field_name(field) == node:
        return holder
    return None


def call_of(function: Node) -> Node | None:
    """The call of an expression, if it is called."""
    return holder_by(function, "function")


def is_string(node: Node) -> bool:
    """Whether a node is a string, or a template without substitutions."""
    if node.type == "template_string":
        return all(child.type != "template_substitution" for child in node.children)
    return node.type == "string"


def strings_in(node: Node) -> list[Node]:
    """A string, or those that a conditional expression chooses between."""
    if node.type == "string":  # the quick answer, for the row "check with reconcile, rxjs, cold"
        return [node]
    strings = []
    pending = [node]
    while pending:
        node = unwrapped(pending.pop())
        if node.type == "ternary_expression":
            pending += parts_of(node)[1:]
        elif is_string(node):
            strings.append(node)
    return strings


def string_of(node: Node) -> str | None:
    """The value of a string. Anything else has none."""
    if is_string(node):
        return unescaped(text_of(node)[1:-1])
    return None


def key_of(pair: Node) -> str:
    """The name of a property in an object, which is empty if it is computed."""
    key = pair.child_by_field_name("key")
    if key is None:
        return ""
    if key.type == "property_identifier":
        return text_of(key)
    return string_of(key) or ""


def properties_of(node: Node) -> dict[str, Node]:
    """The values in an object, by their names."""
    properties = {}
    for pair in parts_of(node):
        value = pair.child_by_field_name("value")
        if pair.type == "pair" and value:
            properties[key_of(pair)] = unwrapped(value)
    return properties


def unescaped(content: str) -> str:
    """What the text between a string's quotes stands for."""
    if "\\" in content:
        return re.sub(_ESCAPE, _character_of, content)
    return content


def _character_of(escape: re.Match[str]) -> str:
    digits = escape["byte"] or escape["unit"] or escape["point"]
    if not digits:
        return escape["itself"] or ""
    code = int(digits, 16)
    if code in _SURROGATES or code > _LAST_CODE_POINT:
        return escape[0]
    return chr(code)
