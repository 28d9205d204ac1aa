"""What the nodes of Scala's grammar say of a definition."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from archline.checker.languages.jvm.overloads import ANY_RECEIVER
from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.support.names.dotted_names import last_word
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_NAMES = ("type_identifier", "stable_type_identifier")
_WRAPPERS = (
    "generic_type",
    "annotated_type",
    "compound_type",
    "infix_type",
    "applied_constructor_type",
)


def name_of(definition: Node) -> str:
    name = definition.child_by_field_name("name")
    if name is None:
        return ""
    return plain_name(text_of(name))


def modifiers_of(definition: Node) -> list[str]:
    """`private[shop]` is not `private`."""
    for child in definition.children:
        if child.type == "modifiers":
            return text_of(child).split()
    return []


def types_among(written: list[Node]) -> list[str]:
    """The names of the types that some nodes are made of, without their arguments."""
    names = []
    stack = written[::-1]
    while stack:
        node = stack.pop()
        if node.type in _NAMES:
            names.append(plain_name(text_of(node)))
        elif node.type in _WRAPPERS:
            stack += reversed(node.children)
    return names


def type_of(variable: Node) -> str:
    """The last word of the type that a parameter or a value is given, or ""."""
    names = types_among(variable.children_by_field_name("type"))
    if len(names) != 1:
        return ""
    return last_word(names[0])


def bases_of(definition: Node) -> list[str]:
    if definition.type == "instance_expression":
        return types_among(definition.children)
    if definition.type == "given_definition":
        return types_among(definition.children_by_field_name("return_type"))
    clause = definition.child_by_field_name("extend")
    return types_among(clause.children if clause else [])


def self_types_of(definition: Node) -> list[str]:
    body = definition.child_by_field_name("body")
    for child in body.named_children[:4] if body else ():  # comments may come first
        if child.type == "self_type":
            return types_among(child.children)
    return []


def receiver_of(extension: Node) -> str:
    """The last word of the type that an `extension` or an implicit class adds to."""
    for listed in extension.children:
        if listed.type in ("parameters", "class_parameters") and listed.named_children:
            receiver = type_of(listed.named_children[0])
            if len(receiver) > 1:  # one letter is a type parameter
                return receiver
            break
    return ANY_RECEIVER


def words_in(nodes: list[Node]) -> str:
    """The words with a capital that some nodes have, with spaces between."""
    return " ".join(re.findall(r"\b[A-Z]\w++", " ".join(map(text_of, nodes))))
