"""What a C# name may mean, going by the syntax around it."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Literal

from archline.checker.languages.csharp.symbols import (
    KEYWORD_TYPES,
    STATIC,
    count_of,
    last_word_of_type,
    operator_symbol,
    plain,
)
from archline.checker.languages.support.names.dotted_names import DottedName, last_word
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

Form = Literal[
    "using",
    "global using",
    "type",
    "attribute",
    "expression",  # its first word may be a variable, and its last words members
    "member",  # of a value or a type, which may be an extension
    "implied member",  # one that a statement calls without naming it, such as `Deconstruct`
    "lone member",  # with nothing before it, as one from a `using static` has
]

_HOLDS_TYPES = frozenset(
    """base_list type_argument_list qualified_name explicit_interface_specifier as_expression
    primary_constructor_base_type alias_qualified_name""".split()
)
# Where a variable may have a method or an operator called on it that is not named.
IMPLYING = frozenset(
    """foreach_statement await_expression from_clause assignment_expression binary_expression
    prefix_unary_expression postfix_unary_expression""".split()
)
_NUMBERS = frozenset(KEYWORD_TYPES.values()) - {"String"}
# What may follow a method that is handed on, and not called.
_AFTER_A_METHOD_GROUP = frozenset([",", ")", ";", "}", "]", ":", "??"])


def form_of(name: DottedName, previous: DottedName | None) -> Form | None:
    """What a name may be, going by where it stands. None for a label or the like."""
    holder = name.holder
    if name.field in ("type", "returns"):
        return "type"
    if holder in ("attribute", "qualified_name", "generic_name", "alias_qualified_name"):
        return _form_of_whole(name)
    if holder in _HOLDS_TYPES and name.field != "left":
        return "type"
    if name.after == ":" and name.before in ("{", ",", ";", "}", "("):
        if name.following.type == "subpattern":
            return "member"
        return None  # a label
    if len(name.words) > 1:
        return "expression"
    if name.before == "is":
        return "type"
    if name.scope.kind == "pattern":
        return "expression"
    if holder == "parenthesized_expression":
        return "expression"  # a cast such as `(T)(a)` may be parsed as a call
    if name.before == "(" and previous and previous.words == ["nameof"]:
        return "expression"
    if holder.startswith("preproc") or (name.after == "=" and name.before in ("{", ",")):
        return None
    if name.words[0] in ("nameof", "_", "value"):
        return None
    return "lone member"


def _form_of_whole(name: DottedName) -> Form:
    """The form of a name whose first word is inside a node for a longer name."""
    if name.before in ("[", ",", ":", "::"):
        for whole in name.ancestors_of_last():
            if whole.type == "attribute":
                return "attribute"
            if whole.type not in ("qualified_name", "generic_name", "alias_qualified_name"):
                break
    if name.last_parent.type == "member_access_expression":
        return "expression"
    if name.holder == "generic_name" and name.scope.kind != "pattern" and arguments_of(name):
        return "lone member"
    return "type"


def arguments_of(name: DottedName) -> Node | None:
    """The arguments that the last word of a name is called with."""
    if name.after == "(" and name.following.type == "argument_list":
        return name.following
    if name.after != "<" or name.last_parent.type != "generic_name":
        return None
    ancestors = islice(name.ancestors_of_last(), 1, None)
    around = next(ancestors, None)
    if around and around.type in ("member_access_expression", "member_binding_expression"):
        if around.end_byte != name.last_parent.end_byte:
            return None
        around = next(ancestors, None)
    if around and around.type == "invocation_expression":
        return around.child_by_field_name("arguments")
    return None


def member_symbol(name: DottedName, position: int) -> str:
    word = plain(name.words[position])
    if position + 1 < len(name.words):
        return word
    arguments = arguments_of(name)
    if arguments:
        return f"{word}/{count_of(arguments)}"
    if name.after in _AFTER_A_METHOD_GROUP or name.last_parent.type == "generic_name":
        return f"{word}/"
    return word


def is_receiver(previous: DottedName, name: DottedName) -> bool:
    """Whether the two names are those of `a?.b` or `a!.b`."""
    if previous.after not in ("?", "!") or len(previous.words) > 1 or previous.before == ".":
        return False
    return previous.nodes[0].end_byte + 2 == name.nodes[0].start_byte


def type_before_dot(name: DottedName) -> str:
    """The type of what a member is taken from, where the syntax alone tells it."""
    value = name.parent.child(0)
    if value is None or name.holder != "member_access_expression":
        return ""
    kind = value.type
    if kind == "this":
        return last_word(name.scope.place.owner)
    if kind in ("string_literal", "interpolated_string_expression"):
        return "String"
    if kind == "integer_literal" and text_of(value).isdigit():
        return "Int32"
    if kind == "object_creation_expression":
        return last_word_of_type(value.child_by_field_name("type"))
    if kind in ("predefined_type", "generic_name"):
        return STATIC + last_word_of_type(value)
    return ""


def implied_members(name: DottedName, type_name: str) -> list[str]:
    """The methods and operators that code calls on a variable without naming them."""
    for token in (name.after, name.before):
        operator = operator_symbol(token)
        if operator and type_name not in _NUMBERS:
            return [operator]
    if name.holder == "foreach_statement" and name.before == "in":
        return ["GetEnumerator/0", "GetAsyncEnumerator/0"]
    if name.holder == "await_expression":
        return ["GetAwaiter/0"]
    if name.holder == "from_clause":
        return ["Select/1", "SelectMany/2"]
    if name.holder == "assignment_expression" and name.before == "=":
        left = name.parent.children[0]
        if left.type in ("tuple_expression", "declaration_expression"):
            return ["Deconstruct/"]
    return []
