"""The macros of C4-PlantUML."""

import re

from archline.checker.notations.plantuml.arrows import Arrow
from archline.checker.notations.plantuml.decoration import Decoration
from archline.checker.notations.plantuml.libraries.calls import (
    MacroCall,
    Meaning,
    element,
    relation,
)
from archline.checker.notations.plantuml.names import WORD

_ELEMENT_MACRO = re.compile(
    r"""
    (?P<element> Person | System | Container | Component ) (?: Db | Queue )? (?: _Ext )?
    | (?: (?: Enterprise | System | Container ) _ )? (?P<boundary> Boundary )
    | (?: Deployment_ )? (?P<node> Node ) (?: _[LR] )?
    """,
    re.VERBOSE,
)
_RELATION_MACRO = re.compile(
    r"""
    (?P<both_ways> Bi )? Rel (?P<indexed> Index )? (?P<back> _Back )?
    (?: _ (?: [UDLR] | Up | Down | Left | Right | Neighbor ) )?
    """,
    re.VERBOSE,
)
STYLING_MACRO = re.compile(
    r"""
    (?: LAYOUT | SHOW | HIDE | SET ) _\w++ | Lay_\w++
    | Add \w* (?: Tag | Property ) | Update\w++ | Set[A-Z]\w++
    | WithoutPropertyHeader | increment | setIndex | LEGEND | Legend\w*+ | C4Version (?: Details )?
    """,
    re.VERBOSE,
)
_INDEX = re.compile(r"(?:Last|Set)?Index\(|[0-9]++$")
_NAMED_INDEX = re.compile(r"\$index\s*+=")

# `Rel_` takes an index, two ends, a label, a technology and a line. It may leave out the index,
# the technology, or both.
_FEWEST_ARGUMENTS = 4
_MOST_ARGUMENTS = 6


def meaning_of(call: MacroCall, is_dynamic: bool) -> Meaning | None:
    """What the call stands for, if it is C4's. `is_dynamic` says that C4_Dynamic is included."""
    if call.macro == "Rel_":
        arrow = _relation_with_own_line(call, is_dynamic)
        return _as_step(arrow, is_dynamic or _has_index(call, is_dynamic))
    found = _RELATION_MACRO.fullmatch(call.macro)
    if found:
        is_numbered = found["indexed"] or any(map(_NAMED_INDEX.match, call.arguments))
        return _as_step(_relation(found, call), is_dynamic or bool(is_numbered))
    found = _ELEMENT_MACRO.fullmatch(call.macro)
    if found:
        kind = found["element"] or found["boundary"] or found["node"]
        alias, label = call.take("$alias", "$label")
        return element(call, kind, alias, label)
    if STYLING_MACRO.fullmatch(call.macro):
        return Decoration()
    return None


def _as_step(arrow: Arrow | None, is_step: bool) -> Arrow | None:
    if arrow and is_step:
        return arrow._replace(is_step=True)
    return arrow


def _relation(macro: re.Match[str], call: MacroCall) -> Arrow | None:
    if macro["indexed"]:
        _, left, right, label = call.take("$e_index", "$from", "$to", "$label")
    else:
        left, right, label = call.take("$from", "$to", "$label")
    if macro["back"]:
        return relation(left, "<<--", right, label)
    if macro["both_ways"]:
        return relation(left, "<<-->>", right, label)
    return relation(left, "-->>", right, label)


def _relation_with_own_line(call: MacroCall, is_dynamic: bool) -> Arrow | None:
    """`Rel_(a, b, "label", "<..")`, whose last argument says which way it points."""
    count = len(call.arguments)
    if not _FEWEST_ARGUMENTS <= count <= _MOST_ARGUMENTS:
        return None
    parameters = ["$alias1", "$alias2", "$label"]
    if _has_index(call, is_dynamic):
        parameters.insert(0, "$e_index")
    if count > len(parameters) + 1:
        parameters.append("$techn")
    parameters.append("$direction")
    given = dict(zip(parameters, call.take(*parameters), strict=True))
    return relation(given["$alias1"], given["$direction"], given["$alias2"], given["$label"])


def _has_index(call: MacroCall, is_dynamic: bool) -> bool:
    """Whether a call to `Rel_` starts with an index. C4_Dynamic changes that for five arguments."""
    if len(call.arguments) in (_FEWEST_ARGUMENTS, _MOST_ARGUMENTS):
        return len(call.arguments) == _MOST_ARGUMENTS
    if _INDEX.match(call.at(0)):
        return True
    # The include may come after the call. Then the third argument is a label, and not an end.
    return is_dynamic and re.fullmatch(WORD, call.at(2)) is not None
