"""What the nodes of Kotlin's grammar say of a declaration or a call."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from archline.checker.languages.jvm.overloads import (
    ANY_ARGUMENTS,
    ANY_RECEIVER,
    NOT_CALLED,
    OPTIONAL,
    REPEATED,
)
from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.kotlin.lexer import undisguised
from archline.checker.languages.support.names.dotted_names import DottedName, last_word
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

FUNCTION_TYPE = "Function"  # stands for the name of any type such as `() -> Unit`

_TYPES = ("user_type", "nullable_type", "function_type", "parenthesized_type", "non_nullable_type")
_TRAILING_LAMBDA = re.compile(rb"[ \t]*+(?:\w++@[ ]*+)?\{")


def child_of(node: Node, *kinds: str) -> Node | None:
    for child in node.children:
        if child.type in kinds:
            return child
    return None


def word_of(node: Node | None) -> str:
    if node is None:
        return ""
    return undisguised(plain_name(text_of(node)))


def modifiers_of(declaration: Node) -> list[str]:
    first = declaration.child(0)
    if first is None or first.type != "modifiers":
        return []
    return text_of(first).split()


def type_in(holder: Node) -> str:
    """The name of the first type among a node's children, without its arguments, or ""."""
    written = child_of(holder, *_TYPES)
    while written and written.type not in ("user_type", "function_type"):
        written = child_of(written, *_TYPES)
    if written is None:
        return ""
    if written.type == "function_type":
        return FUNCTION_TYPE
    return ".".join(word_of(child) for child in written.children if child.type == "identifier")


def receiver_of(declaration: Node) -> str:
    """The name of the type that a function or a property extends, or ""."""
    if not child_of(declaration, "."):
        return ""
    receiver = type_in(declaration)
    parameters = child_of(declaration, "type_parameters")
    for parameter in parameters.named_children if parameters else ():
        if word_of(child_of(parameter, "identifier")) == receiver:
            return type_in(parameter) or ANY_RECEIVER
    return receiver or ANY_RECEIVER


def parameters_of(function: Node) -> str:
    """A function's parameters, as `overloads` spells them."""
    listed = child_of(function, "function_value_parameters")
    parameters: list[str] = []
    mark = ""
    for child in listed.children if listed else ():
        if child.type == "parameter_modifiers" and "vararg" in text_of(child):
            mark = REPEATED
        elif child.type == "parameter":
            parameters.append(mark + (last_word(type_in(child)) or ANY_RECEIVER))
            mark = ""
        elif child.type == "=" and parameters:
            parameters[-1] = OPTIONAL + parameters[-1]
    return " ".join(parameters)


def bases_of(declaration: Node) -> list[str]:
    listed = child_of(declaration, "delegation_specifiers")
    bases = []
    for base in listed.named_children if listed else ():
        holder = child_of(base, "constructor_invocation", "explicit_delegation") or base
        bases.append(type_in(holder))
    return list(filter(None, bases))


def called_in(property_declaration: Node) -> str:
    """The `Fare` of `val fare = Fare(1)`, or ""."""
    value = property_declaration.children[-1]
    while value.type == "call_expression":
        value = value.children[0]
        if value.type == "identifier":
            return word_of(value)
    return ""


def arguments_after(name: DottedName, data: bytes) -> int:
    """With how many arguments a name is called."""
    if name.after == "(" and name.following.type == "value_arguments":
        has_lambda = _TRAILING_LAMBDA.match(data, name.following.end_byte) is not None
        return name.following.named_child_count + int(has_lambda)
    if name.after == "{" and name.following.type == "lambda_literal":
        return 1
    if name.after in ("<", "label") or name.before == "::":
        return ANY_ARGUMENTS
    return NOT_CALLED
