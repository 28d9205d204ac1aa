"""Calls to the macros of C4 and of icon libraries, which are known without being fetched."""

import re
from typing import NamedTuple

from archline.checker.notations.plantuml.macros import (
    sort_arguments,
    split_arguments,
    unquoted,
)
from archline.checker.notations.plantuml.names import WORD, label_text

_CALL = re.compile(r"(\$?\w++)\s*+(?=\()")
_ELEMENT = re.compile(
    r"(Person|System|Container|Component)(?:Db|Queue)?(?:_Ext)?"
    r"|(?:(?:Enterprise|System|Container)_)?(Boundary)|(?:Deployment_)?(Node)(?:_[LR])?"
)
_RELATION = re.compile(r"(Bi)?Rel(Index)?(_\w*+)?")
_STYLING = re.compile(
    r"(?:LAYOUT|SHOW|HIDE|SET)_\w++|Lay_\w++|Add\w*(?:Tag|Property)|Update\w++|Set[A-Z]\w++"
    r"|WithoutPropertyHeader|increment|setIndex|LEGEND|Legend\w*+"
)
_ALIAS = re.compile(WORD)
_AFTER = re.compile(r"\s*+(?:<<[^<>]*+>>\s*+|#\S++\s*+)*+(\{\s*+\}?)?;?")


class Element(NamedTuple):
    kind: str
    name: str
    label: str | None
    opening: str


class Relation(NamedTuple):
    left: str
    right: str
    label: str
    forward: bool
    backward: bool


class Styling(NamedTuple):
    pass


def parse_call(text: str, has_icons: bool) -> Element | Relation | Styling | None:
    """With `has_icons`, an unknown macro is an icon, whose first argument is its alias."""
    if text.isupper() and _STYLING.fullmatch(text):  # early versions of C4 had no brackets
        return Styling()
    head = _CALL.match(text)
    call = split_arguments(text, head.end()) if head else None
    after = _AFTER.fullmatch(text, call[1]) if call else None
    if not (head and call and after):
        return None
    macro = head[1]
    if _STYLING.fullmatch(macro):
        return Styling()
    positional, named = sort_arguments(call[0])
    given = iter(positional)

    def argument(name: str) -> str:
        return unquoted(named[name] if name in named else next(given, ""))

    if relation := _RELATION.fullmatch(macro):
        if relation[2]:
            argument("$e_index")
        left, right, label = argument("$from"), argument("$to"), argument("$label")
        back = (relation[3] or "").startswith("_Back")
        if left and right:
            return Relation(left, right, label_text(label), not back, back or bool(relation[1]))
    elif (element := _ELEMENT.fullmatch(macro)) or has_icons:
        kind = element[element.lastindex or 0] if element else macro.lstrip("$")
        name, label = argument("$alias"), argument("$label")
        if _ALIAS.fullmatch(name) or (element and name):
            return Element(kind.lower(), name, label_text(label) or None, after[1] or "")
    return None
