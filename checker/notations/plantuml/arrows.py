"""Arrows and plain lines between two names: `NAME "1" HEAD LINE HEAD "many" NAME : label`."""

import re
from typing import NamedTuple

from archline.checker.notations.plantuml.names import (
    COLOUR,
    LETTER,
    QUOTED,
    SHAPED,
    STEREOTYPE,
    URL,
    WORD,
    bare_name,
    label_text,
)

_NAME = rf"(?>{QUOTED}|{SHAPED}|{WORD})"
_NAME_WITH_PUNCTUATION = rf"(?>{QUOTED}|{WORD}(?>[-/+~|&!?']{WORD})*+)"
_CARDINALITY_AND_ROLE = rf"(?:{QUOTED})?(?:/(?:{QUOTED}|\w++))?"  # "1"/owner
_QUALIFIER = r"\[[^\[\]]*+\]"  # [id]
_STYLE = r"\[[^\[\]]*+\]"  # [#red,dashed]
_DIRECTION = r"(?:left|right|up|down|le?|ri?|u|do?)(?![^\W0o])"

_LEFT_HEAD = r"""
    <\| [|:]? | < [<_]?     # triangles and arrowheads
    | [}|] [o|]             # crow's feet
    | \(\) | 0\)            # balls and sockets
    | [\^*o+#x}0@)]
"""
_RIGHT_HEAD = rf"""
    [|:]? \|> | [>_]? >     # triangles and arrowheads
    | [o|] [{{|]            # crow's feet
    | \(\) | \(0            # balls and sockets
    | [\^*+#{{@(]
    | [ox0] (?! {LETTER} )  # unless it starts the name
    | \\\\? | //?           # half arrowheads
"""
_LINE = rf"""
    [-.=~]++ (?: {_STYLE} )?
    (?: -*+ {_DIRECTION} )?
    (?: (?: \(0\)? | 0\)? ) (?= [-.=~] ) )?     # a ball and socket in the middle
    (?: {_STYLE} )? [-.=~]*+
"""


def _arrow_pattern(name: str) -> re.Pattern[str]:
    return re.compile(
        rf"""
        (?: @ [\d.]++ \s++ )?                       # a weight
        (?P<left> {name} ) \s*+
        (?P<left_extras> (?: {_QUALIFIER} )? \s*+ {_CARDINALITY_AND_ROLE} ) \s*+
        (?! [ox0] [-.] (?! {_DIRECTION} ) \w )      # `class x.Ray` is a declaration
        (?P<left_head> {_LEFT_HEAD} )? (?P<line> {_LINE} ) (?P<right_head> {_RIGHT_HEAD} )? \s*+
        (?P<right_extras> {_CARDINALITY_AND_ROLE} \s*+ (?: {_QUALIFIER} \s++ )?? )
        (?P<right> {name} )
        (?> \s*+ (?: {COLOUR} | {URL} | {STEREOTYPE} ) )*+ \s*+
        (?: : (?P<label> .* ) )?
        """,
        re.IGNORECASE | re.DOTALL | re.VERBOSE,
    )


_ARROW = _arrow_pattern(_NAME)
_ARROW_WITH_PUNCTUATION = _arrow_pattern(_NAME_WITH_PUNCTUATION)

_SOCKETS = {"(", ")", "()", "(0", "0)", "^", "\\\\", "//"}
_TRIANGLES = {"<|", "|>", "^"}
_DIAMONDS = {"*", "o"}  # these stand at the whole, which depends on its part

# What a message in a sequence diagram may be made of.
_MESSAGE_LINE = re.compile(rf"-++(?:{_STYLE})?-*+")
_BLUNT_MESSAGE_HEADS = {"", "o", "x"}
_MESSAGE_HEADS = _BLUNT_MESSAGE_HEADS | {"<", "<<", ">", ">>", "\\", "\\\\", "/", "//"}
_SHAPE_BRACKETS = ("[", "(", ":")

_READING_MARKS = ("<", ">")  # in `a -- b : owns >`, it shows which way to read the label


class Arrow(NamedTuple):
    """A line between two names, as they were written. It may point either way, both, or neither."""

    left: str
    right: str
    label: str
    points_right: bool
    points_left: bool
    is_hidden: bool = False
    could_be_message: bool = False  # whether a sequence diagram may hold the same line
    is_inheritance: bool = False
    is_step: bool = False  # of a story, since C4 numbers it
    has_socket: bool = False  # or a ball, either of which shows an interface


def parse_arrow(text: str) -> Arrow | None:
    # Names with punctuation are tried second, since `a-b` alone is a line from a to b.
    found = _ARROW.fullmatch(text) or _ARROW_WITH_PUNCTUATION.fullmatch(text)
    if found is None:
        return None
    line = found["line"]
    left_head = (found["left_head"] or "").lower()
    right_head = (found["right_head"] or "").lower()
    if left_head or right_head:
        points_right = _points(right_head) or left_head in _DIAMONDS
        points_left = _points(left_head) or right_head in _DIAMONDS
    else:  # a ball and socket in the middle of the line points as a head does
        points_right = "(0-" in line
        points_left = "-0)" in line
    return Arrow(
        left=found["left"],
        right=found["right"],
        label=_label(found["label"] or ""),
        points_right=points_right,
        points_left=points_left,
        is_hidden="hidden" in line.lower(),
        could_be_message=_could_be_message(found, {left_head, right_head}),
        is_inheritance=not _TRIANGLES.isdisjoint([left_head, right_head]),
        has_socket=re.search(r"[()]", left_head + line + right_head) is not None,
    )


def _points(head: str) -> bool:
    """Whether the head stands at what is depended on."""
    return "<" in head or ">" in head or head in _SOCKETS


def _could_be_message(arrow: re.Match[str], heads: set[str]) -> bool:
    if not heads.issubset(_MESSAGE_HEADS) or heads.issubset(_BLUNT_MESSAGE_HEADS):
        return False
    if not _MESSAGE_LINE.fullmatch(arrow["line"]):
        return False
    if arrow["left_extras"].strip() or arrow["right_extras"].strip():
        return False
    if arrow["left"].startswith(_SHAPE_BRACKETS):
        return False
    return not arrow["right"].startswith(_SHAPE_BRACKETS)


def _label(written: str) -> str:
    text = _without_reading_mark(written.strip()).strip()
    if text.startswith('"') and text.count('"') == 2:
        text = bare_name(text)
    return label_text(text)


def _without_reading_mark(text: str) -> str:
    first_word, _, after_first = text.partition(" ")
    if first_word in _READING_MARKS:
        return after_first
    before_last, _, last_word = text.rpartition(" ")
    if last_word in _READING_MARKS:
        return before_last
    return text
