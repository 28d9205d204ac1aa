"""How C# names are spelled for looking them up.

A generic type is spelled as in .NET metadata, with a backtick and the number of its parameters.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from archline.checker.languages.support.names.dotted_names import DottedName
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

ROOTED = "global::"  # starts a symbol that no namespace around it affects
STATIC = "^"  # starts a member that is reached through its type, or the name of that type
NAMESAKE = ":"  # ends a property that is named after its type, and so does not hide it
ARRAY = "Array"  # stands for the type of any array

KEYWORD_TYPES = {
    "bool": "Boolean",
    "byte": "Byte",
    "char": "Char",
    "decimal": "Decimal",
    "double": "Double",
    "float": "Single",
    "int": "Int32",
    "long": "Int64",
    "sbyte": "SByte",
    "short": "Int16",
    "string": "String",
    "uint": "UInt32",
    "ulong": "UInt64",
    "ushort": "UInt16",
}

_TYPE_WRAPPERS = frozenset(
    "qualified_name generic_name alias_qualified_name primary_constructor_base_type".split()
)
_OPERATORS = {token: f"op{token}/" for token in "+ - * % & | ^ ~ << >> >>> ++ --".split()}
_OPERATORS["/"] = "opDivide/"
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\U(000[0-9a-fA-F]{5})")
_ARITY = re.compile(r"`\d+")


def plain(spelling: str) -> str:
    """A name without the `@` of a keyword, and with its escapes read."""
    if "\\" in spelling:
        spelling = _ESCAPE.sub(_character, spelling)
    return spelling.replace("@", "")


def _character(escape: re.Match[str]) -> str:
    character = chr(int(escape[1] or escape[2], 16))
    if character.isprintable():
        return character
    return ""  # one that only formats is no part of the name


def symbol_of(name: DottedName) -> str:
    symbol = plain(".".join(name.words))
    if name.after == "<" and name.following.type in ("type_argument_list", "type_parameter_list"):
        return symbol + arity_suffix(name.following)
    return symbol


def arity_suffix(listed: Node) -> str:
    """What a list of type arguments or parameters adds to a symbol."""
    return f"`{listed.child_count - listed.named_child_count - 1}"  # all but commas and brackets


def operator_symbol(token: str) -> str:
    """An operator, spelled as a method. "" for any other token, and for one that compares."""
    return _OPERATORS.get(token.removesuffix("="), "")


def with_attribute_suffix(symbol: str) -> str:
    name, backtick, arity = symbol.partition("`")
    return f"{name}Attribute{backtick}{arity}"


def without_arity(symbol: str) -> str:
    if "`" not in symbol:
        return symbol
    return _ARITY.sub("", symbol)


def count_of(listed: Node) -> int:
    """How many arguments or parameters stand between a pair of brackets."""
    if listed.child_count == 2:
        return 0
    return listed.child_count - listed.named_child_count - 1


def name_of_type(written: Node) -> str:
    """The symbol of a base type, with all that qualifies it."""
    parts = []
    stack = [written]
    while stack:
        node = stack.pop()
        if node.type in ("identifier", ".", "::"):
            parts.append(plain(text_of(node)))
        elif node.type == "type_argument_list":
            parts.append(arity_suffix(node))
        elif node.type in _TYPE_WRAPPERS:
            stack += reversed(node.children)
    name = "".join(parts)
    if name.startswith(ROOTED):
        return name
    return name.replace("::", ".")


def last_word_of_type(node: Node | None) -> str:
    """The last word of a type's symbol, or "" for a type that any value may have."""
    while node:
        kind = node.type
        if kind == "identifier":
            return plain(text_of(node))
        if kind == "predefined_type":
            return KEYWORD_TYPES.get(text_of(node), "")
        if kind == "generic_name":
            return plain(text_of(node.children[0])) + arity_suffix(node.children[-1])
        if kind == "array_type":
            return ARRAY
        node = node.child_by_field_name("name") or node.child_by_field_name("type")
        if kind == "tuple_type":
            break
    return ""
