"""A node as a flowchart writes it: `name`, `name[label]`, `name:::style` or `name@{ … }`."""

import re
from typing import NamedTuple

from archline.checker.model.place import Place
from archline.checker.notations.mermaid.cursor import Cursor, NotUnderstood, never_closed
from archline.checker.notations.mermaid.labels import label_text

# No character fits two branches, or a failed match would try every way to share them out.
NAME = r"""(?x:
    [A-Za-z0-9_!#$%&'*+,./?\\`]
    | [^\x00-\x7f\s]
    | - (?! [->.] )     # a dash, unless it starts a link
    | : (?! :: )        # a colon, unless it starts `:::`
)+"""

_NAME = re.compile(NAME)
_STYLE_CLASS = re.compile(f":::{NAME}")

_CLOSERS = {  # by opener, the longer ones first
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
# These shapes have one more character before the closer, as in `[/text/]`. It may also be text,
# so it is read with the label.
_INNER_CLOSERS = {"(-": ("-",), "[/": ("/", "\\"), "[\\": ("/", "\\")}
_OPENER = re.compile("|".join(re.escape(opener) for opener in _CLOSERS))
_BORDERS = re.compile(r"\|\w+:\w+\|")
_TEXT_WITHOUT_QUOTES = re.compile(r'[^\[\](){}"]*')
_TEXT_WITH_QUOTES = re.compile(r"[^\[\](){}]*")

_DATA = re.compile(r'(?:[^}"]+|"[^"]*")*')
_DATA_ENTRY = re.compile(
    r"""
    (?P<key> \w+ )
    (?:
        ["']? [ \t]* : [ \t]*
        (?: " (?P<double_quoted> [^"]* ) " | ' (?P<single_quoted> [^'\n]* ) ' | (?P<bare> [^,\n]* ))
    )?
    """,
    re.VERBOSE,
)


class WrittenNode(NamedTuple):
    """One appearance of a node in a statement."""

    id: str
    place: Place
    has_shape: bool
    label: str | None


def read_node(cursor: Cursor) -> WrittenNode:
    """The node that comes next. Raises `NotUnderstood` if none does."""
    place = cursor.place()
    id = cursor.require(_NAME)[0]
    label = read_shape(cursor)
    has_shape = label is not None
    cursor.take(_STYLE_CLASS)
    if cursor.take_exactly("@{"):
        has_shape = True
        label = _read_data(cursor).get("label", label)
        cursor.take(_STYLE_CLASS)
    return WrittenNode(id, place, has_shape, label)


def read_shape(cursor: Cursor) -> str | None:
    """The label, if a shape comes next."""
    opening = cursor.take(_OPENER)
    if opening is None:
        return None
    place = cursor.place()
    opener = opening[0]
    closer = _CLOSERS[opener]
    cursor.take(_BORDERS)
    quoted = cursor.take_string() or ""
    if opener in _INNER_CLOSERS:
        bare = _without_inner_closer(cursor.require(_TEXT_WITH_QUOTES)[0], opener)
    else:
        bare = cursor.require(_TEXT_WITHOUT_QUOTES)[0]
    if cursor.take_exactly(closer):
        return label_text(quoted + bare)
    if "\n" in bare or cursor.is_at_end():
        raise never_closed(place, f"the {opener}", closer)
    raise NotUnderstood


def _without_inner_closer(text: str, opener: str) -> str:
    """The label of `[/text/]`. In `[/usr/bin]` the shape is plain, so the first slash is text."""
    if text.endswith(_INNER_CLOSERS[opener]):
        return text[:-1]
    return opener[-1] + text


def _read_data(cursor: Cursor) -> dict[str, str]:
    """The entries of `@{ key: value, … }`, whose opener has been taken."""
    place = cursor.place()
    text = cursor.require(_DATA)[0]
    if not cursor.take_exactly("}"):
        raise never_closed(place, "the @{", "}")
    data = {}
    for entry in _DATA_ENTRY.finditer(text):
        value = entry["double_quoted"] or entry["single_quoted"] or entry["bare"] or ""
        data[entry["key"]] = label_text(value)
    return data
