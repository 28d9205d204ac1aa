"""Links: `NAME "1" HEAD LINE HEAD "many" NAME : label`."""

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
    bare,
    label_text,
)

_NAME = rf"(?>{QUOTED}|{SHAPED}|{WORD})"
# Tried second, since `a-b` alone is a link.
_LOOSE_NAME = rf"(?>{QUOTED}|{WORD}(?:[-/+~|&!?']{WORD})*+)"
_ROLE = rf"(?:/(?:{QUOTED}|\w++))?"
_QUALIFIER = r"\[[^\[\]]*+\]"
_STYLE = r"\[[^\[\]]*+\]"
_LEFT_HEAD = r"<\|[|:]?|<[<_]?|[}|][o|]|\(\)|0\)|[\^*o+#x}0@)]"
_RIGHT_HEAD = rf"[|:]?\|>|[>_]?>|[o|][{{|]|\(\)|\(0|[\^*+#{{@(]|[ox0](?!{LETTER})|\\\\?|//?"
_DIRECTION = r"(?:left|right|up|down|le?|ri?|u|do?)(?![^\W0o])"
_LINE = (
    rf"[-.=~]++(?:{_STYLE})?(?:-*+{_DIRECTION})?(?:(?:\(0\)?|0\)?)(?=[-.=~]))?"
    rf"(?:{_STYLE})?[-.=~]*+"
)
_ARROWS = [
    re.compile(
        rf"(?:@[\d.]++\s++)?(?P<left>{name})\s*+"
        rf"(?P<before>(?:{_QUALIFIER})?\s*+(?:{QUOTED})?{_ROLE})\s*+"
        rf"(?![ox0][-.](?!{_DIRECTION})\w)"  # `class x.Ray` declares
        rf"(?P<left_head>{_LEFT_HEAD})?(?P<line>{_LINE})(?P<right_head>{_RIGHT_HEAD})?\s*+"
        rf"(?P<after>(?:{QUOTED})?{_ROLE}\s*+(?:{_QUALIFIER}\s++)??)(?P<right>{name})"
        rf"(?:\s*+(?:{COLOUR}|{URL}|{STEREOTYPE}))*+\s*+(?::(?P<label>.*))?",
        re.I | re.S,
    )
    for name in (_NAME, _LOOSE_NAME)
]
_MESSAGE_LINE = re.compile(rf"-++(?:{_STYLE})?-*+")
_MESSAGE_HEADS = {"", "o", "x", "<", "<<", ">", ">>", "\\", "\\\\", "/", "//"}
_SOCKETS = {"(", ")", "()", "(0", "0)", "^", "\\\\", "//"}
_DIAMONDS = {"*", "o"}


class Arrow(NamedTuple):
    left: str
    right: str
    label: str
    forward: bool
    backward: bool
    hidden: bool
    could_be_message: bool  # whether a sequence diagram may hold the same line


def parse_arrow(text: str) -> Arrow | None:
    found = _ARROWS[0].fullmatch(text) or _ARROWS[1].fullmatch(text)
    if not found:
        return None
    left, right = (found["left_head"] or "").lower(), (found["right_head"] or "").lower()
    could_be_message = (
        {left, right} <= _MESSAGE_HEADS
        and not {left, right} <= {"", "o", "x"}
        and _MESSAGE_LINE.fullmatch(found["line"]) is not None
        and not (found["before"].strip() or found["after"].strip())
        and not any(found[end][0] in "[(:" for end in ("left", "right"))
    )
    if not (left or right):  # a ball and socket in the middle of the line points as a head does
        left, right = (
            (")" if "-0)" in found["line"] else ""),
            ("(" if "(0-" in found["line"] else ""),
        )
    return Arrow(
        found["left"],
        found["right"],
        _label(found["label"] or ""),
        forward=_points(right) or left in _DIAMONDS,
        backward=_points(left) or right in _DIAMONDS,
        hidden="hidden" in found["line"].lower(),
        could_be_message=could_be_message,
    )


def _points(head: str) -> bool:
    return "<" in head or ">" in head or head in _SOCKETS


def _label(text: str) -> str:
    """Without the mark that shows which way to read it."""
    text = text.strip()
    if text[:2] in ("< ", "> ", "<", ">"):
        text = text[2:]
    elif text[-2:] in (" <", " >"):
        text = text[:-2]
    text = text.strip()
    return label_text(bare(text) if text.startswith('"') and text.count('"') == 2 else text)
