"""Parsing Lua, and taking its nodes apart."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

GRAMMAR = "tree_sitter_lua"

# The grammar takes a `--[[` at the start of a string for a comment, with or without an error.
_FALSE_COMMENT = re.compile(r"""(?:["'\[]|\\\w*+)\s*+--\[""")
_LITERAL = re.compile(
    r"""(?sx)
      -- \[ (=*+) \[ .*? (?: \] \1 \] | \Z )
    | -- [^\n]*+
    | (?P<long> \[ (=*+) \[ .*? (?: \] \3 \] | \Z ) )
    | (?P<short> " (?> [^"\\\n] | \\z\s*+ | \\. )*+ "? | ' (?> [^'\\\n] | \\z\s*+ | \\. )*+ '? )
    """
)
# Lua 5.1 lets `goto` be a name, and any character follow a backslash. The grammar does not.
_GOTO_AS_A_NAME = re.compile(r"\bgoto\b(?![ \t]+(?!(?:and|do|end|or|then)\b)[A-Za-z_])")
_ESCAPE = re.compile(r"\\[^\n]")


def parsed(text: str) -> SyntaxTree:
    """The tree of the text, or of one of the same length that the grammar understands."""
    if "--[" not in text or not _FALSE_COMMENT.search(text):
        tree = SyntaxTree(text, GRAMMAR)
        if not tree.root.has_error:
            return tree
    mended = _LITERAL.sub(_plain_string, text)
    tree = SyntaxTree(mended, GRAMMAR)
    if tree.root.has_error and "goto" in text:
        return SyntaxTree(_GOTO_AS_A_NAME.sub("got_", mended), GRAMMAR)
    return tree


def _plain_string(literal: re.Match[str]) -> str:
    text = literal[0].replace("\0", " ")
    if literal["short"]:
        text = _ESCAPE.sub(_known_escape, text)
    if literal["short"] or literal["long"]:
        return text.replace("--[", "__[")
    return text


def _known_escape(escape: re.Match[str]) -> str:
    if escape[0] == "\\z":
        return escape[0]
    return "\\\\"


def parts_of(node: Node | None) -> list[Node]:
    """The children that are neither punctuation nor comments."""
    if node is None:
        return []
    return [child for child in node.named_children if child.type != "comment"]


def arguments_of(call: Node) -> list[Node]:
    return parts_of(call.child_by_field_name("arguments"))


def field_text(node: Node, field: str) -> str:
    child = node.child_by_field_name(field)
    if child is None:
        return ""
    return text_of(child)


def assigned(assignment: Node) -> list[tuple[Node, Node | None]]:
    """Each variable of an assignment, with its expression if it has one of its own."""
    lists = parts_of(assignment)
    variables = lists[0].children_by_field_name("name")
    values: list[Node | None] = [*parts_of(lists[-1]), *[None] * len(variables)]
    return list(zip(variables, values, strict=False))
