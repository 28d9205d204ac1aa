"""One mention of a flowchart node: `name`, `name[label]`, `name:::style`, `name@{ … }`."""

import re
from typing import NamedTuple

from archline.checker.model.place import Place
from archline.checker.notations.mermaid.cursor import Cursor, NotUnderstood, never_closed
from archline.checker.notations.mermaid.labels import shown

# A dash belongs to a name unless it starts a link, and a colon unless it starts `:::`.
# No character fits two branches, or a failed match would try every way to share them out.
NAME = r"(?:[A-Za-z0-9_!#$%&'*+,./?\\`]|[^\x00-\x7f\s]|-(?![->.])|:(?!::))+"

_NAME = re.compile(NAME)
_STYLE_CLASS = re.compile(":::" + NAME)
# `name` or `name[plain words]`, as most mentions are, can be read in one step.
_PLAIN = re.compile(r"(\w++)(?:\[(\w[\w ]*+)\])?(?=\s|-->)")
_CLOSERS = {  # longer openers first
    "(((": ")))",
    "((": "))",
    "([": "])",
    "[[": "]]",
    "[(": ")]",
    "{{": "}}",
    "(-": ")",
    "[/": "]",
    "[\\": "]",
    "[": "]",
    "(": ")",
    "{": "}",
    ">": "]",
}
# These shapes end in a character that may also be text, so it is read with the label.
_SLANTS = {"(-": ("-",), "[/": ("/", "\\"), "[\\": ("/", "\\")}
_OPENER = re.compile("|".join(map(re.escape, _CLOSERS)))
_BORDERS = re.compile(r"\|\w+:\w+\|")
_SHAPE_TEXT = re.compile(r'[^\[\](){}"]*')
_SLANTED_TEXT = re.compile(r"[^\[\](){}]*")
_DATA = re.compile(r'(?:[^}"]+|"[^"]*")*')
_DATA_ENTRY = re.compile(r"""(\w+)(?:["']?[ \t]*:[ \t]*(?:"([^"]*)"|'([^'\n]*)'|([^,\n]*)))?""")


class Mention(NamedTuple):
    id: str
    place: Place
    has_shape: bool
    label: str | None


def read_mention(cursor: Cursor) -> Mention:
    place = cursor.place()
    if plain := cursor.take(_PLAIN):
        return Mention(plain[1], place, plain[2] is not None, plain[2] and plain[2].rstrip())
    id = cursor.need(_NAME)[0]
    label = read_shape(cursor)
    has_shape = label is not None
    cursor.take(_STYLE_CLASS)
    if cursor.take_exactly("@{"):
        has_shape, label = True, _read_data(cursor).get("label", label)
        cursor.take(_STYLE_CLASS)
    return Mention(id, place, has_shape, label)


def read_shape(cursor: Cursor) -> str | None:
    """The label, if a shape comes next."""
    opening = cursor.take(_OPENER)
    if opening is None:
        return None
    place, opener = cursor.place(), opening[0]
    cursor.take(_BORDERS)
    quoted = cursor.string() or ""
    bare = cursor.need(_SLANTED_TEXT if opener in _SLANTS else _SHAPE_TEXT)[0]
    if not cursor.take_exactly(_CLOSERS[opener]):
        if "\n" in bare or cursor.at == len(cursor.text):
            raise never_closed(place, f"the {opener}", _CLOSERS[opener])
        raise NotUnderstood
    if opener in _SLANTS:
        bare = bare[:-1] if bare.endswith(_SLANTS[opener]) else opener[1] + bare
    return shown(quoted + bare)


def _read_data(cursor: Cursor) -> dict[str, str]:
    place = cursor.place()
    data = cursor.need(_DATA)[0]
    if not cursor.take_exactly("}"):
        raise never_closed(place, "the @{", "}")
    return {key: shown("".join(value)) for key, *value in _DATA_ENTRY.findall(data)}
