"""Calls to the macros of C4 and of icon libraries, which are known without being fetched."""

import re

from archline.checker.notations.plantuml.arguments import CallArguments, parse_brackets, unquoted
from archline.checker.notations.plantuml.arrows import Arrow
from archline.checker.notations.plantuml.declarations import ElementDeclaration
from archline.checker.notations.plantuml.decoration import Decoration
from archline.checker.notations.plantuml.names import WORD, label_text

_BEFORE_BRACKETS = re.compile(r"(?P<macro>\$?\w++)\s*+(?=\()")
_AFTER_BRACKETS = re.compile(
    r"""
    \s*+ (?: << [^<>]*+ >> \s*+ | \# \S++ \s*+ )*+      # stereotypes and colours
    (?P<opening> \{ \s*+ \}? )? ;?
    """,
    re.VERBOSE,
)
_ELEMENT_MACRO = re.compile(
    r"""
    (?P<element> Person | System | Container | Component ) (?: Db | Queue )? (?: _Ext )?
    | (?: (?: Enterprise | System | Container ) _ )? (?P<boundary> Boundary )
    | (?: Deployment_ )? (?P<node> Node ) (?: _[LR] )?
    """,
    re.VERBOSE,
)
_RELATION_MACRO = re.compile(r"(?P<both_ways>Bi)?Rel(?P<indexed>Index)?(?P<suffix>_\w*+)?")
_STYLING_MACRO = re.compile(
    r"""
    (?: LAYOUT | SHOW | HIDE | SET ) _\w++ | Lay_\w++
    | Add \w* (?: Tag | Property ) | Update\w++ | Set[A-Z]\w++
    | WithoutPropertyHeader | increment | setIndex | LEGEND | Legend\w*+
    """,
    re.VERBOSE,
)
_ALIAS = re.compile(WORD)


def parse_call(text: str, has_icons: bool) -> ElementDeclaration | Arrow | Decoration | None:
    """The statement that a call to a known macro stands for.

    With `has_icons`, an unknown macro is an icon, whose first argument is its alias.
    """
    if text.isupper() and _STYLING_MACRO.fullmatch(text):  # early versions of C4 had no brackets
        return Decoration()
    before = _BEFORE_BRACKETS.match(text)
    if before is None:
        return None
    brackets = parse_brackets(text, before.end())
    if brackets is None:
        return None
    after = _AFTER_BRACKETS.fullmatch(text, brackets.end)
    if after is None:
        return None

    macro = before["macro"]
    if _STYLING_MACRO.fullmatch(macro):
        return Decoration()
    arguments = CallArguments(brackets.arguments)
    relation = _RELATION_MACRO.fullmatch(macro)
    if relation:
        return _arrow(relation, arguments)
    return _declaration(macro, arguments, after["opening"] or "", has_icons)


def _arrow(relation: re.Match[str], arguments: CallArguments) -> Arrow | None:
    if relation["indexed"]:
        arguments.take("$e_index")
    left = unquoted(arguments.take("$from"))
    right = unquoted(arguments.take("$to"))
    label = unquoted(arguments.take("$label"))
    if not left or not right:
        return None
    is_backward = (relation["suffix"] or "").startswith("_Back")
    return Arrow(
        left=left,
        right=right,
        label=label_text(label),
        points_right=not is_backward,
        points_left=is_backward or relation["both_ways"] is not None,
    )


def _declaration(
    macro: str, arguments: CallArguments, opening: str, has_icons: bool
) -> ElementDeclaration | None:
    name = unquoted(arguments.take("$alias"))
    label = unquoted(arguments.take("$label"))
    element = _ELEMENT_MACRO.fullmatch(macro)
    if element and name:
        kind = element["element"] or element["boundary"] or element["node"]
    elif has_icons and _ALIAS.fullmatch(name):
        kind = macro.lstrip("$")
    else:
        return None
    return ElementDeclaration(
        kind=kind.lower(), name=name, label=label_text(label), opening=opening
    )
