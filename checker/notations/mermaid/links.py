"""A flowchart link: `-->`, `-. text .->`, `e1@==>|text|` and the rest."""

import re
from typing import NamedTuple

from archline.checker.notations.mermaid.cursor import Cursor, NotUnderstood, never_closed
from archline.checker.notations.mermaid.labels import label_text
from archline.checker.notations.mermaid.shapes import NAME

# How any link starts, for telling `Class --> B` from the statement `Class B warm`.
LINK_START = rf"(?:{NAME}@)?[xo<]?(?:--|==|-\.|\.+-|~~~)"

# A stroke is a link's line, with the head at its right if it has one.
_SOLID = r"--+[-xo>]"
_THICK = r"==+[=xo>]"
_DOTTED = r"-?\.+-[xo>]?"
_INVISIBLE = r"~~~+"
_LINK = re.compile(
    rf"""
    \s* (?: (?P<id> {NAME} ) @ \s* )?
    (?P<left_head> [xo<]? )
    (?:
        (?P<stroke> {_SOLID} | {_THICK} | {_DOTTED} | {_INVISIBLE} )
        | (?P<first_half> -- | == | -\. )       # of a link with text inside it
    )
    """,
    re.VERBOSE,
)
# What follows each first half: the text, and then the stroke.
_TEXT_AFTER = {
    "--": re.compile(r"(?:[^-]+|-(?!-))*"),
    "==": re.compile(r"(?:[^=]+|=(?!=))*"),
    "-.": re.compile(r"(?:[^.-]+|-(?!\.)|\.+(?![.-]))*"),
}
_STROKE_AFTER = {"--": re.compile(_SOLID), "==": re.compile(_THICK), "-.": re.compile(_DOTTED)}

_PIPE = re.compile(r"\s*\|")
# The text may run over lines, but not into one with a link on it: there, a `|` has been left out.
_PIPED_TEXT = re.compile(r"(?:[^|\n]+|\n(?![^|\n]*(?:--|==|\.-)))*")

_LEFT_HEAD_FOR_RIGHT = {">": "<", "x": "x", "o": "o"}


class FlowchartLink(NamedTuple):
    id: str | None
    label: str
    points_right: bool
    points_left: bool  # never alone: Mermaid draws a left head only if the right one matches it
    is_hidden: bool


def read_link(cursor: Cursor) -> FlowchartLink | None:
    """The link, if one comes next."""
    start = cursor.take(_LINK)
    if start is None:
        return None
    if start["stroke"]:
        stroke = start["stroke"]
        text = _read_piped_text(cursor)
    else:
        text, stroke = _read_text_and_stroke(cursor, start["first_half"])
    cursor.skip_whitespace()
    right_end = stroke[-1]
    return FlowchartLink(
        id=start["id"],
        label=label_text(text),
        points_right=right_end in _LEFT_HEAD_FOR_RIGHT,
        points_left=start["left_head"] == _LEFT_HEAD_FOR_RIGHT.get(right_end),
        is_hidden=stroke.startswith("~"),
    )


def _read_piped_text(cursor: Cursor) -> str:
    """The text of `|text|`, or "" if none comes next."""
    if not cursor.take(_PIPE):
        return ""
    place = cursor.place()
    quoted = cursor.take_string() or ""
    bare = cursor.require(_PIPED_TEXT)[0]
    if not cursor.take_exactly("|"):
        raise never_closed(place, "the link's text", "|")
    return quoted + bare


def _read_text_and_stroke(cursor: Cursor, first_half: str) -> tuple[str, str]:
    """The rest of a link such as `-- text -->`."""
    place = cursor.place()
    quoted = cursor.take_string() or ""
    bare = cursor.require(_TEXT_AFTER[first_half])[0]
    stroke = cursor.take(_STROKE_AFTER[first_half])
    if stroke:
        return quoted + bare, stroke[0]
    if "\n" in bare.rstrip():
        raise never_closed(place, "the link's text", "the rest of the link")
    raise NotUnderstood
