"""Telling a syntax error that may hide a link from one that cannot.

A grammar fails on some valid code, and mostly recovers within the line. The names in and around
such an error are still read, so it is no reason for an alarm.
"""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

from archline.checker.languages.api import ParseFault
from archline.checker.languages.support.conflict_markers import (
    CONFLICT_CAUSE,
    conflict_markers_in_bytes,
)
from archline.checker.languages.support.syntax_trees import SYNTAX_ERROR, SyntaxTree, line_of

if TYPE_CHECKING:
    from tree_sitter import Node


def damage_in(tree: SyntaxTree, structural: Container[str]) -> ParseFault | None:
    """The first error that spans lines, or that has or lacks one of the `structural` tokens."""
    if not tree.root.has_error:
        return None
    marker = next(conflict_markers_in_bytes(tree.data), None)
    if marker is not None:
        return tree.fault_at(marker, CONFLICT_CAUSE)
    pending = [tree.root]
    while pending:
        node = pending.pop()
        if _is_damage(node, structural):
            return ParseFault(line_of(node), SYNTAX_ERROR)
        pending += [child for child in reversed(node.children) if child.has_error]
    return None


def _is_damage(node: Node, structural: Container[str]) -> bool:
    if node.is_missing:
        return node.type in structural
    if not node.is_error:
        return False
    if node.start_point[0] != node.end_point[0]:
        return True
    return any(child.type in structural for child in node.children)
