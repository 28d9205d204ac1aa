"""Statements that hold no structure: styling, captions and notes."""

import re
from typing import NamedTuple

from archline.checker.notations.plantuml.names import COLOUR, WORD


class ClosingLine(NamedTuple):
    """The line that ends a statement of several lines."""

    pattern: re.Pattern[str]
    spelling: str  # for messages


class Decoration(NamedTuple):
    closing: ClosingLine | None = None  # for one that spans lines
    note_name: str | None = None  # the name by which arrows reach a note


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _end(word: str) -> ClosingLine:
    return ClosingLine(_any_case(rf"end\s*+{word}"), f"end {word}")


CLOSING_BRACE = ClosingLine(re.compile(r"\}"), "}")
_END_NOTE = ClosingLine(_any_case(r"end\s*+[rh]?note"), "end note")
_END_STYLE = ClosingLine(_any_case(r".*</style>"), "</style>")
_END_SVG = ClosingLine(_any_case(r".*</svg>"), "</svg>")
_END_SPRITE = ClosingLine(_any_case(r"\}|end\s*+sprite"), "}")

_ALIGNMENT = r"(?:(?:left|right|center)\s*+)?"
_KEYWORD = re.compile(
    rf"""
    (?:
        {_ALIGNMENT} (?: header | footer ) | skinparam (?: locked )? | skin | title | caption
        | legend | mainframe | hide | show | remove | restore | scale | sprite | page | minwidth
        | rotate | url | newpage | footbox | constraint | layout_new_line
    ) (?! [\w.] )
    | <style>
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The whole first line of each statement that spans lines, and its last.
_CLOSINGS_BY_OPENING = {
    _any_case("title"): _end("title"),
    _any_case("caption"): _end("caption"),
    _any_case(f"{_ALIGNMENT}header"): _end("header"),
    _any_case(f"{_ALIGNMENT}footer"): _end("footer"),
    _any_case(r"legend(?>\s++(?:top|bottom|left|right|center))*+"): _end("legend"),
    _any_case(r"<style>(?!.*</style>).*"): _END_STYLE,
    _any_case(r"sprite\s++\S++\s++<svg(?!.*</svg>).*"): _END_SVG,
    _any_case(r"sprite\s.*\{"): _END_SPRITE,
}

_NOTE = _any_case(r"(?:/\s*+|floating\s++)?[rh]?note(?![\w.])")
_NAMED_NOTE = _any_case(rf'note\s++(?P<text>".*"\s++)?as\s++(?P<name>{WORD})')
# A colon starts a note's text, except in these.
_MAY_HOLD_OTHER_COLONS = re.compile(
    rf"""
    "[^"]*+" | ::
    | (?<= \bof[ ] ) :[^:]++:       # an actor
    | {COLOUR} | << [^<>]*+ >> | \[\[ [^\[\]]*+ \]\]
    """,
    re.VERBOSE,
)


def parse_decoration(text: str) -> Decoration | None:
    if _NOTE.match(text):
        return _parse_note(" ".join(text.split()))
    if not _KEYWORD.match(text):
        return None
    for opening, closing in _CLOSINGS_BY_OPENING.items():
        if opening.fullmatch(text):
            return Decoration(closing)
    return Decoration()


def _parse_note(text: str) -> Decoration:
    named = _NAMED_NOTE.match(text)
    name = named["name"] if named else None
    has_quoted_text = named is not None and named["text"] is not None
    has_text_after_colon = ":" in _MAY_HOLD_OTHER_COLONS.sub("", text)
    if has_quoted_text or has_text_after_colon:
        return Decoration(note_name=name)
    if text.endswith("{"):
        return Decoration(CLOSING_BRACE, name)
    return Decoration(_END_NOTE, name)
