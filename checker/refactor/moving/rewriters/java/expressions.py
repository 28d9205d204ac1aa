"""The types of a Java file's expressions, as far as declarations plainly show them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.support.syntax_trees import text_of
from archline.checker.refactor.moving.java_classes import (
    ANY_COUNT,
    Class,
    Kind,
    class_around,
    field_text,
    type_name_of,
)
from archline.checker.refactor.moving.rewriters.java.hierarchy import Found, Hierarchy

if TYPE_CHECKING:
    from tree_sitter import Node

# The classes of the repository that a value may be of. It is empty for a type from outside, and
# None where the type is not known.
Types = list[Class] | None

_LONGEST_CHAIN = 30  # of calls, which keeps the recursion short
_VARIABLE = """[
    (local_variable_declaration declarator: (variable_declarator name: (identifier) @name))
    (formal_parameter name: (identifier) @name)
    (spread_parameter (variable_declarator name: (identifier) @name))
    (catch_formal_parameter name: (identifier) @name)
    (resource name: (identifier) @name)
    (enhanced_for_statement name: (identifier) @name)
    (instanceof_expression name: (identifier) @name)
    (type_pattern (identifier) @name)
    (lambda_expression parameters: (identifier) @name)
    (inferred_parameters (identifier) @name)
] @declaration"""
_SCOPES = """block constructor_body switch_block method_declaration constructor_declaration
    record_declaration lambda_expression catch_clause for_statement enhanced_for_statement
    try_with_resources_statement program""".split()


class _Variable(NamedTuple):
    extent: range  # of bytes
    declaration: Node


class Expressions:
    def __init__(self, hierarchy: Hierarchy, path: str, static_imports: list[Class]) -> None:
        self._hierarchy = hierarchy
        self._path = path
        self._file = hierarchy.file(path)
        self._static_imports = static_imports
        self._variables: dict[str, list[_Variable]] = {}
        for match in self._file.tree.matches(_VARIABLE):
            scope: Node | None = match["declaration"]
            while scope is not None and scope.type not in _SCOPES:
                scope = scope.parent
            extent = range(match["name"].start_byte, (scope or self._file.tree.root).end_byte)
            variable = _Variable(extent, match["declaration"])
            self._variables.setdefault(text_of(match["name"]), []).append(variable)

    def around(self, node: Node) -> Iterator[Class]:
        """The classes that a node stands in, from the inside outwards."""
        inside = class_around(node, self._file.classes)
        while inside is not None:
            yield inside
            inside = inside.outer

    def bases_around(self, node: Node) -> list[Class]:
        """What `super` means. A compact source file has methods that stand in no class."""
        inside = next(self.around(node), None)
        if inside is None:
            return []
        return self._hierarchy.bases(inside)

    def named(self, name: str, place: Node) -> list[Class]:
        return self._hierarchy.named(name, self._path, next(self.around(place), None))

    def is_variable(self, identifier: Node) -> bool:
        return self._declaration_of(identifier) is not None

    def unqualified(self, place: Node, kind: Kind, name: str, count: int) -> list[Found]:
        """The members that a name means with nothing before it."""
        for start in [*self.around(place), *self._static_imports]:
            found = list(self._hierarchy.members(start, kind, name, count))
            if found:
                return found
        return []

    def type_of(self, node: Node, depth: int = 0) -> Types:
        if depth > _LONGEST_CHAIN:
            return None
        match node.type:
            case "this":
                return list(self.around(node))[:1]
            case "super":
                return self.bases_around(node)
            case "string_literal" | "class_literal":
                return []
            case "object_creation_expression" | "cast_expression":
                return self._declared_as(node.child_by_field_name("type"))
            case "type_identifier" | "scoped_type_identifier" | "generic_type":
                return self._declared_as(node)
            case "parenthesized_expression" | "array_access":
                return self.type_of(node.named_children[0], depth + 1)
            case "identifier":
                return self._of_identifier(node)
            case "field_access":
                return self._of_field(node, depth)
            case "method_invocation":
                return self._of_call(node, depth)
        return None

    def _declaration_of(self, identifier: Node) -> Node | None:
        variables = self._variables.get(text_of(identifier), ())
        in_scope = [each for each in variables if identifier.start_byte in each.extent]
        if not in_scope:
            return None
        return max(in_scope, key=lambda variable: variable.extent.start).declaration

    def _of_identifier(self, node: Node) -> Types:
        declaration = self._declaration_of(node)
        if declaration is not None and declaration.type == "spread_parameter":
            return self._declared_as(declaration.named_children[-2])
        if declaration is not None:
            written = declaration.child_by_field_name("type")
            return self._declared_as(written or declaration.child_by_field_name("right"))
        word = text_of(node)
        fields = self.unqualified(node, "field", word, ANY_COUNT)
        if fields:
            return self._of_members(fields)
        return self.named(word, node) or ([] if word[0].isupper() else None)

    def _of_field(self, node: Node, depth: int) -> Types:
        word = field_text(node, "field")
        owners = self.type_of(node.children[0], depth + 1)
        if word == "this":
            return owners
        if not owners:
            return self._hierarchy.by_full_name(text_of(node), self._path) or None
        found: list[Found] = []
        nested: list[Class] = []
        for owner in owners:
            found += self._hierarchy.members(owner, "field", word, ANY_COUNT)
            nested += self._hierarchy.nested(owner, word)
        return self._of_members(found) if found else nested or None

    def _of_call(self, node: Node, depth: int) -> Types:
        name = field_text(node, "name")
        count = count_of_arguments(node)
        receiver = node.child_by_field_name("object")
        if receiver is None:
            return self._of_members(self.unqualified(node, "method", name, count))
        found: list[Found] = []
        for owner in self.type_of(receiver, depth + 1) or ():
            found += self._hierarchy.members(owner, "method", name, count)
        return self._of_members(found)

    def _of_members(self, found: list[Found]) -> Types:
        if not found:
            return None
        types = []
        for member, _ in found:
            owner = member.owner
            if member.type_name in self._hierarchy.file(owner.path).type_parameters:
                return None
            types += self._hierarchy.named(member.type_name, owner.path, owner)
        return types

    def _declared_as(self, written: Node | None) -> Types:
        name = type_name_of(written)
        if written is None or name == "var" or name in self._file.type_parameters:
            return None
        return self.named(name, written)


def count_of_arguments(call: Node) -> int:
    arguments = call.child_by_field_name("arguments")
    if arguments is None:
        return ANY_COUNT
    return sum(not child.type.endswith("comment") for child in arguments.named_children)
