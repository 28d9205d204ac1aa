"""Declarations: `KEYWORD NAME as ALIAS <<stereotype>> #colour extends BASE {`."""

import re
from typing import NamedTuple

from archline.checker.notations.plantuml.names import (
    COLOUR,
    QUOTED,
    SHAPED,
    STEREOTYPE,
    URL,
    WORD,
    bare_name,
    is_quoted,
    label_text,
    shape_of,
)

# Braces after these hold members, and after any other keyword they hold elements.
CLASS_KINDS = frozenset(
    """
    abstract annotation class dataclass entity enum exception interface json map metaclass object
    protocol record stereotype struct yaml
    """.split()
)
# A sequence diagram may declare these too.
_PARTICIPANT_KINDS = frozenset("actor boundary collections control database entity queue".split())
_OTHER_KINDS = frozenset(
    """
    action agent archimate artifact card circle cloud component diamond domain file folder frame
    hexagon label module namespace node package person port portin portout process rectangle
    requirement stack storage usecase
    """.split()
)
_KINDS = CLASS_KINDS | _PARTICIPANT_KINDS | _OTHER_KINDS
_KINDS_BY_SYMBOL = {"<>": "diamond", "()": "interface"}
_INHERITANCE_WORDS = ("extends", "implements")

_KEYWORD = re.compile(
    r"""
    (?: [-+#~] \s*+ )?                                  # visibility
    (?: mix_ )?
    (?: (?: abstract | static ) \s++ (?= class\s ) )?
    (?P<keyword> [a-z]++ | <> | \(\) ) /? (?! [\w.] ) \s*+
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A label may hold quotes of its own, as in `"the ""id"" field" as key`.
_LABEL_BEFORE_ALIAS = re.compile(r'"(?>[^"]|"(?!\s++as\s))*+"(?=\s++as\s)')
_JSON_ON_ONE_LINE = re.compile(
    r"""
    (?P<heading> json \s++ (?: "[^"]*+" \s++ as \s++ )? \w++ ) \s++
    (?: "[^"]*+" | \{ .* \} | \[ .* \] | -?[0-9.]++ | true | false | null )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NAME_WITH_STEREOTYPE = re.compile(rf"{WORD}\s*+(?:{STEREOTYPE})\s*+(?:{COLOUR})?")
_TOKEN = re.compile(
    rf"""
    \s*+
    (?:
        (?P<styling> {STEREOTYPE} | {URL} | {COLOUR} | order \s++ -?\d++ $ )
        | (?P<word> {QUOTED} | {SHAPED} | [^\s{{}}"“”<>#,\[]++ )
        | (?P<opening> \{{ \s*+ \}}? $ | \[ .* | ["“] [^"“”]*+ $ )
        | (?P<punctuation> [<,] )
    )
    """,
    re.VERBOSE,
)
_ANGLE_BRACKET = re.compile(r"[<>]")


class ElementDeclaration(NamedTuple):
    kind: str
    name: str | None  # a container may have none
    label: str | None
    opening: str  # a brace, the first line of a long description, or ""
    targets: tuple[str, ...] = ()  # what it extends or implements, and what a map's keys point at
    could_be_participant: bool = False  # whether a sequence diagram may hold the same line


class _Tokens(NamedTuple):
    words: list[str]  # names as written, and words such as `as` and `extends`
    opening: str


def parse_declaration(text: str) -> ElementDeclaration | None:
    json = _JSON_ON_ONE_LINE.fullmatch(text)
    if json:
        text = json["heading"]
    kind, offset = _read_kind(text)
    if kind is None and _NAME_WITH_STEREOTYPE.fullmatch(text):
        kind = "actor"  # as for any other name that has no keyword and no brackets
    tokens = _read_tokens(text, offset)
    if tokens is None:
        return None
    if tokens.words:
        return _named_declaration(kind, tokens)
    if kind and tokens.opening:
        return ElementDeclaration(kind=kind, name=None, label=None, opening=tokens.opening)
    return None


def _read_kind(text: str) -> tuple[str | None, int]:
    """The kind that the line's keyword gives, if it has one, and the offset of what follows."""
    found = _KEYWORD.match(text)
    if found:
        keyword = found["keyword"].lower()
        kind = _KINDS_BY_SYMBOL.get(keyword, keyword)
        if kind in _KINDS:
            return kind, found.end()
    return None, 0


def _named_declaration(kind: str | None, tokens: _Tokens) -> ElementDeclaration | None:
    """The declaration whose words are `FIRST [as SECOND] [extends BASE …]`."""
    first, *rest = tokens.words
    second = ""
    if rest and rest[0].lower() == "as":
        rest.pop(0)
        if rest:
            second = rest.pop(0)
        elif not tokens.opening:  # after `as`, a long description may stand for the second name
            return None

    bases: list[str] = []
    if rest:
        if kind not in CLASS_KINDS or rest[0].lower() not in _INHERITANCE_WORDS:
            return None
        bases = [bare_name(word) for word in rest if word.lower() not in _INHERITANCE_WORDS]

    shape = shape_of(first) or shape_of(second)
    if not (kind or shape or is_quoted(first) or is_quoted(second)):
        return None
    name, label = _name_and_label(first, second)
    return ElementDeclaration(
        kind=kind or shape or "actor",
        name=name,
        label=label,
        opening=tokens.opening,
        targets=tuple(bases),
        could_be_participant=kind in _PARTICIPANT_KINDS and not (shape or tokens.opening or bases),
    )


def _name_and_label(first: str, second: str) -> tuple[str, str | None]:
    """Of the two sides of `as`, the plainer is the name. If they are alike, it is the second."""
    if not second:
        return bare_name(first), None
    if _plainness(first) > _plainness(second):
        return bare_name(first), label_text(bare_name(second))
    return bare_name(second), label_text(bare_name(first))


def _plainness(written: str) -> int:
    """A rank: a bare word is plainer than one in brackets, and that than one in quotes."""
    if is_quoted(written):
        return 0
    if shape_of(written):
        return 1
    return 2


def _read_tokens(text: str, offset: int) -> _Tokens | None:
    """The line's words and what it opens, without styling, tags or type parameters."""
    words: list[str] = []
    label = _LABEL_BEFORE_ALIAS.match(text, offset)
    if label:
        words.append(label[0])
        offset = label.end()
    while offset < len(text):
        token = _TOKEN.match(text, offset)
        if token is None:
            return None
        offset = token.end()
        word = token["word"]
        if word:
            if word.startswith("[") and _ends_in_name(words):  # it starts a long description
                return _Tokens(words, opening=text[token.start("word") :])
            is_tag = word.startswith("$") and _ends_in_name(words)
            if not is_tag:
                words.append(word)
        elif token["opening"]:
            return _Tokens(words, token["opening"])
        elif token["punctuation"] == "<":
            end = _end_of_type_parameters(text, offset)
            if end is None:
                return None
            offset = end
    return _Tokens(words, opening="")


def _ends_in_name(words: list[str]) -> bool:
    """Whether the words so far are `NAME` or `NAME as ALIAS`."""
    return len(words) in (1, 3) and words[-1].lower() != "as"


def _end_of_type_parameters(text: str, offset: int) -> int | None:
    """The offset after the `>` that closes the `<` before `offset`, if any does."""
    depth = 1
    for bracket in _ANGLE_BRACKET.finditer(text, offset):
        if bracket[0] == "<":
            depth += 1
        else:
            depth -= 1
        if depth == 0:
            return bracket.end()
    return None
