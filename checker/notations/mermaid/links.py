"""A flowchart link: `-->`, `-. text .->`, `e1@==>|text|` and the rest."""

import re
from typing import NamedTuple

from archline.checker.notations.mermaid.cursor import (
    BLANK,
    Cursor,
    NotUnderstood,
    never_closed,
)
from archline.checker.notations.mermaid.labels import shown
from archline.checker.notations.mermaid.shapes import NAME

# How any link starts, for telling `Class --> B` from the statement `Class B warm`.
LINK_START = rf"(?:{NAME}@)?[xo<]?(?:--|==|-\.|\.+-|~~~)"

_SOLID, _THICK, _DOTTED = r"--+[-xo>]", r"==+[=xo>]", r"-?\.+-[xo>]?"
_LINK = re.compile(
    rf"\s*(?:(?P<id>{NAME})@\s*)?(?P<tail>[xo<]?)"
    rf"(?:(?P<whole>{_SOLID}|{_THICK}|{_DOTTED}|~~~+)|(?P<half>--|==|-\.))"
)
# For each first half of a link with text inside: the text, and the second half.
_SECOND_HALVES = {
    "--": (re.compile(r"(?:[^-]+|-(?!-))*"), re.compile(_SOLID)),
    "==": (re.compile(r"(?:[^=]+|=(?!=))*"), re.compile(_THICK)),
    "-.": (re.compile(r"(?:[^.-]+|-(?!\.)|\.+(?![.-]))*"), re.compile(_DOTTED)),
}
_PIPE = re.compile(r"\s*\|")
# The text may run over lines, but not into one with a link on it: there, a `|` has been left out.
_PIPED_TEXT = re.compile(r"(?:[^|\n]+|\n(?![^|\n]*(?:--|==|\.-)))*")
_TAIL_FOR_HEAD = {">": "<", "x": "x", "o": "o"}


class Link(NamedTuple):
    id: str | None
    label: str
    heads: int  # one head is at the right: Mermaid draws none at the left alone
    is_hidden: bool


def read_link(cursor: Cursor) -> Link | None:
    link = cursor.take(_LINK)
    if link is None:
        return None
    if link["whole"]:
        stroke, label = link["whole"], _read_piped_text(cursor)
    else:
        stroke, label = _read_second_half(cursor, link["half"])
    cursor.take(BLANK)
    tail = _TAIL_FOR_HEAD.get(stroke[-1])
    heads = 0 if tail is None else 2 if tail == link["tail"] else 1
    return Link(link["id"], shown(label), heads, is_hidden=stroke[0] == "~")


def _read_piped_text(cursor: Cursor) -> str:
    if not cursor.take(_PIPE):
        return ""
    place = cursor.place()
    text = (cursor.string() or "") + cursor.need(_PIPED_TEXT)[0]
    if not cursor.take_exactly("|"):
        raise never_closed(place, "the link's text", "|")
    return text


def _read_second_half(cursor: Cursor, first_half: str) -> tuple[str, str]:
    place = cursor.place()
    text_pattern, stroke_pattern = _SECOND_HALVES[first_half]
    quoted = cursor.string() or ""
    bare = cursor.need(text_pattern)[0]
    if stroke := cursor.take(stroke_pattern):
        return stroke[0], quoted + bare
    if "\n" in bare.rstrip():
        raise never_closed(place, "the link's text", "the rest of the link")
    raise NotUnderstood
