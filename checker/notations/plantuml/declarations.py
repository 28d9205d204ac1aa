"""Declarations: `KEYWORD NAME as ALIAS <<stereotype>> #colour extends BASE {`."""

import re
from typing import NamedTuple

from archline.checker.notations.plantuml.names import (
    COLOUR,
    QUOTED,
    SHAPED,
    STEREOTYPE,
    URL,
    bare,
    is_quoted,
    label_text,
    shape_of,
)

# Braces after these hold members, and after any other keyword they hold elements.
CLASSES = frozenset(
    [
        "abstract",
        "annotation",
        "class",
        "dataclass",
        "entity",
        "enum",
        "exception",
        "interface",
        "json",
        "map",
        "metaclass",
        "object",
        "protocol",
        "record",
        "stereotype",
        "struct",
        "yaml",
    ]
)
PARTICIPANTS = frozenset(
    ["actor", "boundary", "collections", "control", "database", "entity", "queue"]
)
_ELEMENTS = frozenset(
    [
        "action",
        "agent",
        "archimate",
        "artifact",
        "card",
        "circle",
        "cloud",
        "component",
        "diamond",
        "file",
        "folder",
        "frame",
        "hexagon",
        "label",
        "namespace",
        "node",
        "package",
        "person",
        "port",
        "portin",
        "portout",
        "process",
        "rectangle",
        "stack",
        "storage",
        "usecase",
    ]
)
_KEYWORDS = CLASSES | PARTICIPANTS | _ELEMENTS

_KEYWORD = re.compile(
    r"[-+#~]?(?:mix_)?(?:(?:abstract|static)\s++(?=class\s))?([a-z]++|<>|\(\))/?(?![\w.])\s*+", re.I
)
_TOKEN = re.compile(
    rf"\s*+(?:(?P<extra>{STEREOTYPE}|{URL}|{COLOUR}|order\s++-?\d++$)"
    rf"|(?P<name>{QUOTED}|{SHAPED}|[^\s{{}}\"“”<>#,\[]++)"
    r"|(?P<opening>\{\s*+\}?$|\[.*|[\"“][^\"“”]*+$)|(?P<mark>[<,]))"
)
_ANGLE = re.compile(r"[<>]")


class Declaration(NamedTuple):
    kind: str
    name: str | None  # a container may have none
    label: str | None
    bases: list[str]
    opening: str  # a brace, or the first line of a long description
    could_be_participant: bool


def parse_declaration(text: str) -> Declaration | None:
    keyword = _KEYWORD.match(text)
    word = keyword[1].lower() if keyword else ""
    word = {"<>": "diamond", "()": "interface"}.get(word, word)
    kind = word if word in _KEYWORDS else None
    tokens = _tokens(text, keyword.end() if keyword and kind else 0)
    if tokens is None:
        return None
    names, opening = tokens
    if not names:
        return Declaration(kind, None, None, [], opening, False) if kind and opening else None
    first, second, rest = names[0], None, names[1:]
    if rest and rest[0].lower() == "as":
        if len(rest) == 1 and not opening:
            return None
        second, rest = (rest[1] if len(rest) > 1 else None), rest[2:]
    if rest and not (kind in CLASSES and rest[0].lower() in ("extends", "implements")):
        return None
    shape = shape_of(first) or shape_of(second or "")
    if not (kind or shape or (is_quoted(first) or is_quoted(second or ""))):
        return None
    if second is None:
        name, label = first, None
    elif _plainness(first) > _plainness(second):
        name, label = first, label_text(bare(second))
    else:
        name, label = second, label_text(bare(first))
    bases = [bare(base) for base in rest if base.lower() not in ("extends", "implements")]
    could_be_participant = kind in PARTICIPANTS and not (shape or opening or bases)
    return Declaration(
        kind or shape or "actor", bare(name), label, bases, opening, could_be_participant
    )


def _plainness(written: str) -> int:
    """Of the two sides of `as`, the plainer is the alias."""
    return 0 if is_quoted(written) else 1 if shape_of(written) else 2


def _tokens(text: str, at: int) -> tuple[list[str], str] | None:
    """The names and words, and what the line opens. Decoration is dropped."""
    names: list[str] = []
    while at < len(text):
        token = _TOKEN.match(text, at)
        if not token:
            return None
        at = token.end()
        if token["opening"]:
            return names, token["opening"]
        if name := token["name"]:
            follows_name = len(names) in (1, 3) and names[-1].lower() != "as"
            if follows_name and name[0] == "[":
                return names, text[token.start("name") :]
            if not (follows_name and name[0] == "$"):  # a tag
                names.append(name)
        elif token["mark"] == "<":
            at = _after_generic(text, at)
    return (names, "") if at == len(text) else None


def _after_generic(text: str, at: int) -> int:
    """Past the end of the text if the brackets never close."""
    depth = 1
    for angle in _ANGLE.finditer(text, at):
        depth += 1 if angle[0] == "<" else -1
        if depth == 0:
            return angle.end()
    return len(text) + 1
