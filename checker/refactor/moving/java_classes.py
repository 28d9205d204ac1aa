"""The classes of one Java file, with their members."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from archline.checker.languages.java.declarations import (
    BODIES,
    OPEN_BODIES,
    TYPES,
    listed_bases,
    modifiers_of,
    name_of_type,
)
from archline.checker.languages.support.names.dotted_names import last_word, qualified
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

Kind = Literal["field", "method", "constructor"]
ANY_COUNT = -1  # of arguments
PACKAGE_PRIVATE = "package-private"
RESTRICTED = (PACKAGE_PRIVATE, "protected")  # the kinds of access that a package gives

_BODY = "[" + " ".join(f"({body})" for body in BODIES) + "] @body"
_FIELDS = ("field_declaration", "constant_declaration")
_METHODS = ("method_declaration", "annotation_type_element_declaration")


class Member(NamedTuple):
    owner: Class
    kind: Kind
    name: str  # "" for a constructor
    access: str
    node: Node
    type_name: str = ""  # of a field, or of what a method returns
    parameters: tuple[str, ...] = ()  # their types

    def takes(self, count: int) -> bool:
        if count in (ANY_COUNT, len(self.parameters)):
            return True
        has_any_number = bool(self.parameters) and self.parameters[-1].endswith("...")
        return has_any_number and count >= len(self.parameters) - 1

    @property
    def signature(self) -> list[str]:
        return [self.name, *(last_word(each.rstrip(".")) for each in self.parameters)]


@dataclass(eq=False)
class Class:
    path: str
    name: str  # the full one. An anonymous class has that of the class around it
    word: str  # "" for an anonymous class
    access: str
    node: Node
    outer: Class | None
    base_names: list[str]
    members: list[Member] = field(default_factory=list)


def classes_in(tree: SyntaxTree, path: str, package: str) -> dict[Node, Class]:
    """By their bodies."""
    classes: dict[Node, Class] = {}
    bodies = [match["body"] for match in tree.matches(_BODY)]
    for body in sorted(bodies, key=lambda node: node.start_byte):
        node = body.parent
        assert node, "a body has a declaration"
        outer = class_around(node, classes)
        word = field_text(node, "name") if node.type in TYPES else ""
        name = qualified(outer.name if outer else package, word)
        bases = _base_names(node)
        if node.type == "enum_constant" and outer:
            bases = [outer.word]
        classes[body] = Class(path, name, word, _access_of(node), node, outer, bases)
        _add_members(classes[body], body)
    return classes


def class_around(node: Node, classes: dict[Node, Class]) -> Class | None:
    above = node.parent
    while above is not None and above not in classes:
        above = above.parent
    return None if above is None else classes[above]


def field_text(node: Node, name: str) -> str:
    child = node.child_by_field_name(name)
    return "" if child is None else text_of(child)


def type_name_of(node: Node | None) -> str:
    """That of an array is its element's."""
    if node is not None and node.type == "array_type":
        node = node.child_by_field_name("element")
    if node is None:
        return ""
    return name_of_type(node) or text_of(node)


def _access_of(node: Node) -> str:
    for modifier in modifiers_of(node):
        if modifier in ("public", "protected", "private"):
            return modifier
    if node.type == "enum_constant" or (node.parent and node.parent.type in OPEN_BODIES):
        return "public"
    return PACKAGE_PRIVATE


def _base_names(node: Node) -> list[str]:
    if node.type == "object_creation_expression":
        return [type_name_of(node.child_by_field_name("type"))]
    return list(map(type_name_of, listed_bases(node)))


def _add_members(owner: Class, body: Node) -> None:
    nodes = list(body.named_children)
    for node in nodes:  # which grows on the way
        access = _access_of(node)
        type_name = type_name_of(node.child_by_field_name("type"))
        name = field_text(node, "name")
        if node.type == "enum_body_declarations":
            nodes += node.named_children
        elif node.type == "enum_constant":
            owner.members.append(Member(owner, "field", name, access, node, owner.word))
        elif node.type in _FIELDS:
            for declarator in node.children_by_field_name("declarator"):
                name = field_text(declarator, "name")
                owner.members.append(Member(owner, "field", name, access, node, type_name))
        elif node.type in _METHODS:
            method = Member(owner, "method", name, access, node, type_name, _parameters_of(node))
            owner.members.append(method)
        elif node.type == "constructor_declaration":
            parameters = _parameters_of(node)
            owner.members.append(Member(owner, "constructor", "", access, node, "", parameters))
    if all(member.kind != "constructor" for member in owner.members):
        parameters = _parameters_of(owner.node)  # a record has some
        implied = Member(owner, "constructor", "", owner.access, owner.node, "", parameters)
        owner.members.append(implied)


def _parameters_of(node: Node) -> tuple[str, ...]:
    types = []
    for parameters in node.children_by_field_name("parameters"):
        for parameter in parameters.named_children:
            if parameter.type == "formal_parameter":
                types.append(type_name_of(parameter.child_by_field_name("type")))
            elif parameter.type == "spread_parameter":
                types.append(f"{type_name_of(parameter.named_children[-2])}...")
    return tuple(types)
