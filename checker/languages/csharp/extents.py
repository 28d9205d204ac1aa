"""Where a variable that an expression or a query declares can be named."""

from __future__ import annotations

from itertools import islice, pairwise
from typing import TYPE_CHECKING

from archline.checker.languages.support.names.dotted_names import DottedName
from archline.checker.languages.support.names.scopes import EVERYWHERE, Scope

if TYPE_CHECKING:
    from tree_sitter import Node

# The statements whose variables outlast them, unless they are the branch of another.
STATEMENTS = frozenset(
    """expression_statement return_statement throw_statement yield_statement if_statement
    switch_statement lock_statement""".split()
)
_WITH_BRANCHES = ("if_statement", "lock_statement", "do_statement", "while_statement")
_CLAUSES = ("from_clause", "let_clause", "join_clause", "join_into_clause")
_MOST_LEVELS = 10  # of tuples in tuples


def open_statement(node: Node, parent: Node, outer: Scope) -> Scope:
    if parent.type not in _WITH_BRANCHES:
        return outer
    if outer.kind == "branch" and node.end_byte == parent.end_byte:
        return outer  # both end together, and so a chain of `else if` stays shallow
    return Scope("branch", outer)


def extent_of(name: DottedName) -> range:
    """The bytes of its scope in which a variable can be named."""
    if name.holder in _CLAUSES:
        return _extent_in_query(name)
    for node, around in pairwise(islice(name.ancestors(), _MOST_LEVELS)):
        if around.type == "foreach_statement" and node == around.child_by_field_name("left"):
            return EVERYWHERE[around.children[-1].start_byte :]
    return EVERYWHERE


def _extent_in_query(name: DottedName) -> range:
    """From the end of its clause, or from the `equals` of a join."""
    start = name.parent.end_byte
    if name.holder == "join_clause":
        for child in name.parent.children:
            if child.type == "equals":
                start = child.end_byte
            elif child.type == "join_into_clause":
                return range(start, child.start_byte)
    return EVERYWHERE[start:]
