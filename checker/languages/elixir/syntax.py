"""Picking the parts out of a call in Elixir's syntax tree, where nearly everything is a call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

GRAMMAR = "tree_sitter_elixir"

_LATER_BLOCKS = ("else_block", "rescue_block", "catch_block", "after_block")
# An `alias` holds to the end of one of these. A pair is the short form, as in `do: …`.
BLOCKS = ("do_block", *_LATER_BLOCKS, "stab_clause", "pair")


def items_of(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def arguments_of(call: Node) -> list[Node]:
    for child in call.children:
        if child.type == "arguments":
            return items_of(child)
    return []


def target_of(call: Node) -> str:
    """What a call calls, as it is written. Any other node gives ""."""
    target = call.child_by_field_name("target")
    if call.type != "call" or target is None:
        return ""
    return text_of(target)


def options_in(arguments: list[Node]) -> dict[str, Node]:
    """The keywords that close a list of arguments, with or without their brackets."""
    last = arguments[-1:]
    if last and last[0].type == "list":
        last = items_of(last[0])[-1:]
    if not last or last[0].type != "keywords":
        return {}
    options = {}
    for pair in items_of(last[0]):
        key = pair.child_by_field_name("key")
        value = pair.child_by_field_name("value")
        if key and value:
            options[text_of(key).strip().removesuffix(":")] = value
    return options


def has_block(call: Node) -> bool:
    return call.children[-1].type == "do_block" or "do" in options_in(arguments_of(call))


def content_of(literal: Node | None) -> Node | None:
    """The text of a string or a quoted atom that has no code and no escape in it."""
    if literal is None or literal.type not in ("string", "quoted_atom"):
        return None
    parts = literal.named_children
    if len(parts) == 1 and parts[0].type == "quoted_content":
        return parts[0]
    return None


def string_in(literal: Node | None) -> str:
    content = content_of(literal)
    if content is None:
        return ""
    return text_of(content)


def atom_in(node: Node) -> str:
    """The name of an atom, and "" for any other node."""
    if node.type == "atom":
        return text_of(node).removeprefix(":")
    if node.type == "quoted_atom":
        return string_in(node)
    return ""


def end_of_block(block: Node) -> int:
    """The grammar puts an `else` and its like inside the `do` that they end."""
    if block.type == "do_block":
        for child in block.named_children:
            if child.type in _LATER_BLOCKS:
                return child.start_byte
    return block.end_byte
