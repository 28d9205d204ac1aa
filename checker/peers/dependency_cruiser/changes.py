"""Where a script may alter a list or an object after writing it down."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of
from archline.checker.languages.typescript.literals import (
    arguments_of,
    field_text,
    parts_of,
    string_of,
    unwrapped,
)
from archline.checker.model.place import Place
from archline.checker.peers.dependency_cruiser.values import Computed

if TYPE_CHECKING:
    from tree_sitter import Node

EXPORTS = "module.exports"

_QUERY = """[
    (assignment_expression) (augmented_assignment_expression) (call_expression)
    (unary_expression operator: "delete") (for_in_statement)
] @node"""
_ADDING_METHODS = ("push", "unshift")
_ALTERING_METHODS = ("pop", "shift", "splice", "fill", "sort", "reverse", "copyWithin")
_ACCESSES = ("member_expression", "subscript_expression")


class Change(NamedTuple):
    name: str  # of a variable, or `EXPORTS`
    keys: list[str | None]  # from there to what is changed; None for one that is computed
    line: int
    only_adds: bool


def changes_in(tree: SyntaxTree) -> list[Change]:
    changes = []
    for match in tree.matches(_QUERY):
        node = match["node"]
        for target, only_adds in _targets_of(node):
            name, keys = _route_to(target)
            is_the_export = name == EXPORTS and not keys and node.type == "assignment_expression"
            if not is_the_export:
                changes.append(Change(name, keys, line_of(node), only_adds))
    return changes


def after_change(value: Any, change: Change, path: str) -> Any:
    """A copy of the value, in which what the change touches is `Computed`."""
    computed = Computed(Place(path, change.line))
    if not change.keys:
        if change.only_adds and isinstance(value, list):
            return [*value, computed]
        return computed
    key, *deeper = change.keys
    if key is None or not isinstance(value, dict):
        return computed
    # In place, since other names may stand for the same object.
    value[key] = after_change(value.get(key), change._replace(keys=deeper), path)
    return value


def _targets_of(node: Node) -> Iterator[tuple[Node, bool]]:
    """Each expression whose value the node may alter, and whether it only adds to a list."""
    if node.type == "call_expression":
        yield from _targets_of_call(node)
    elif node.type == "for_in_statement":
        walked = node.child_by_field_name("right")
        variable = field_text(node, "left")
        if walked and _assigns_into(node, variable):
            yield walked, False
    else:
        yield parts_of(node)[0], False


def _targets_of_call(call: Node) -> Iterator[tuple[Node, bool]]:
    function = parts_of(call)[0]
    arguments = arguments_of(call)
    if function.type != "member_expression":
        return
    owner = parts_of(function)[0]
    method = field_text(function, "property")
    if method in _ADDING_METHODS:
        yield owner, True
    elif method in _ALTERING_METHODS:
        yield owner, False
    elif text_of(function) == "Object.assign" and arguments:
        yield arguments[0], False
    elif method == "forEach" and arguments:
        first_parameter = field_text(arguments[0], "parameter")
        first_parameter += field_text(arguments[0], "parameters").strip("()").partition(",")[0]
        if _assigns_into(arguments[0], first_parameter):
            yield owner, False


def _assigns_into(body: Node, variable: str) -> bool:
    """Whether something in `body` sets a member of the variable."""
    pending = [body]
    while pending:
        node = pending.pop()
        if node.type == "assignment_expression" and _route_to(parts_of(node)[0])[0] == variable:
            return True
        pending += parts_of(node)
    return False


def _route_to(target: Node) -> tuple[str, list[str | None]]:
    """`a` and the keys `b` and `c`, for `a.b["c"]`."""
    keys: list[str | None] = []
    node = unwrapped(target)
    while node.type in _ACCESSES and text_of(node) != EXPORTS:
        owner, key = parts_of(node)[0], parts_of(node)[-1]
        if node.type == "member_expression":
            keys.insert(0, text_of(key))
        else:
            keys.insert(0, string_of(key))
        node = unwrapped(owner)
    return text_of(node), keys
