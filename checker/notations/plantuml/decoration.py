"""Statements that hold no structure: styling, captions and notes."""

import re
from typing import NamedTuple

from archline.checker.notations.plantuml.names import COLOUR, WORD

_PLACED = r"(?:(?:left|right|center)\s++)?"
_ONE_LINE = re.compile(
    rf"(?:{_PLACED}(?:header|footer)|skinparam(?:locked)?|skin|title|caption|legend|mainframe|hide"
    r"|show|remove|restore|scale|sprite|page|minwidth|rotate|url|newpage|footbox"
    r"|constraint|layout_new_line)(?![\w.])|<style>",
    re.I,
)
_NOTE = re.compile(r"(?:/\s*+|floating\s++)?[rh]?note(?![\w.])", re.I)
_NOTE_ALIAS = re.compile(rf"note\s++(?P<text>\".*\"\s++)?as\s++(?P<name>{WORD})", re.I)
_NOT_NOTE_TEXT = re.compile(
    rf'"[^"]*+"|::|(?<=\bof ):[^:]++:|{COLOUR}|<<[^<>]*+>>|\[\[[^\[\]]*+\]\]'
)
_LONG_FORMS = [
    (re.compile(opening, re.I), re.compile(closing, re.I), spelling)
    for opening, closing, spelling in (
        (r"title", r"end\s*+title", "end title"),
        (r"caption", r"end\s*+caption", "end caption"),
        (rf"{_PLACED}header", r"end\s*+header", "end header"),
        (rf"{_PLACED}footer", r"end\s*+footer", "end footer"),
        (r"legend(?:\s++(?:top|bottom|left|right|center))*+", r"end\s*+legend", "end legend"),
        (r"<style>(?!.*</style>).*", r".*</style>", "</style>"),
        (r"sprite\s++\S++\s++<svg(?!.*</svg>).*", r".*</svg>", "</svg>"),
        (r"sprite\s.*\{", r"\}|end\s*+sprite", "}"),
    )
]
_END_NOTE = re.compile(r"end\s*+[rh]?note", re.I)
BRACE = re.compile(r"\}")


class Decoration(NamedTuple):
    closing: re.Pattern[str] | None = None  # for one that spans lines
    spelling: str = ""  # of the closing line, for messages
    note: str | None = None  # the name by which links reach a note


def parse_decoration(text: str) -> Decoration | None:
    if _NOTE.match(text):
        return _note(text)
    if not _ONE_LINE.match(text):
        return None
    for opening, closing, spelling in _LONG_FORMS:
        if opening.fullmatch(text):
            return Decoration(closing, spelling)
    return Decoration()


def _note(text: str) -> Decoration:
    text = " ".join(text.split())
    alias = _NOTE_ALIAS.match(text)
    name = alias["name"] if alias else None
    if (alias and alias["text"]) or ":" in _NOT_NOTE_TEXT.sub("", text):
        return Decoration(note=name)
    if text.endswith("{"):
        return Decoration(BRACE, "}", name)
    return Decoration(_END_NOTE, "end note", name)
