"""Where a declared name holds."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.typescript.literals import holder_by

if TYPE_CHECKING:
    from tree_sitter import Node

FUNCTIONS = frozenset(
    "function_declaration function_expression generator_function generator_function_declaration "
    "arrow_function method_definition".split()
)
_LISTS_OF_PATTERNS = ("object_pattern", "array_pattern", "rest_pattern")
# The field that holds the declared names, in each of the other patterns.
_FIELD_OF_PATTERN = {
    "pair_pattern": "value",
    "assignment_pattern": "left",
    "object_assignment_pattern": "left",
    "required_parameter": "pattern",
    "optional_parameter": "pattern",
}
_NAMED_IN_BLOCK = ("function_declaration", "generator_function_declaration", "class_declaration")
_IMPORTS = ("import_clause", "namespace_import", "import_specifier")


class Declaration(NamedTuple):
    holder: Node  # such as a declarator, or a list of parameters
    scope: Node


def declaration_at(name: Node) -> Declaration | None:
    """What an identifier declares. It is None if the name is only used there."""
    node = _whole_pattern(name)
    holder = node.parent
    if holder is None:
        return None
    scope = None
    if holder.type == "formal_parameters":
        scope = holder.parent
    elif holder_by(node, "parameter"):  # of `catch`, or of an arrow function without parentheses
        scope = holder
    elif holder.type == "for_in_statement":
        if holder_by(node, "left") and holder.child_by_field_name("kind"):
            scope = holder
    elif holder.type in _IMPORTS:
        if holder.child_by_field_name("alias") in (None, node):
            scope = _function_around(holder)
    elif holder_by(node, "name"):
        scope = _scope_of_name(holder)
    if scope is None:
        return None
    return Declaration(holder, scope)


def _whole_pattern(node: Node) -> Node:
    while node.parent:
        holder = node.parent
        field = _FIELD_OF_PATTERN.get(holder.type)
        if holder.type not in _LISTS_OF_PATTERNS and not (field and holder_by(node, field)):
            break
        node = holder
    return node


def _scope_of_name(holder: Node) -> Node | None:
    if holder.type in _NAMED_IN_BLOCK:
        return _block_around(holder)
    if holder.type in FUNCTIONS:
        return holder
    statement = holder.parent
    if holder.type != "variable_declarator" or statement is None:
        return None
    if statement.type == "variable_declaration":  # `var`
        return _function_around(statement)
    return _block_around(statement)


def _block_around(statement: Node) -> Node | None:
    block = statement.parent
    if block and block.type == "export_statement":
        return block.parent
    return block


def _function_around(node: Node) -> Node:
    """The nearest function, or else the whole file."""
    while node.parent and node.type not in FUNCTIONS:
        node = node.parent
    return node
