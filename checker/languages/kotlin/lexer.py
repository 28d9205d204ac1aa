"""Kotlin's comments and literals."""

import re
from collections.abc import Iterator

from archline.checker.languages.api import Span
from archline.checker.languages.support.lexing import (
    Atom,
    BlockComment,
    Interpolation,
    Lexer,
    LineComment,
    Quoted,
)
from archline.checker.languages.support.masked import MaskedText

WORD = r"(?:[^\W\d]\w*+|`\w++`)"
NAME = rf"{WORD}(?:\s*+\.\s*+{WORD})*+"

_MASKED_ATOM = re.compile(r"'++")
_IN_TEMPLATE = re.compile(r"(?P<escape>\\[\\$])|(?P<dollars>\$++)(?P<word>[^\W\d]\w*+)?")
_WIDE = {letter: letter + 0xFEE0 for letter in range(ord("a"), ord("z") + 1)}  # full-width letters
_NARROW = {wide: letter for letter, wide in _WIDE.items()}


def disguised(word: str) -> str:
    """A word of the same length that the grammar takes for no keyword."""
    return word.translate(_WIDE)


def undisguised(word: str) -> str:
    if word.isascii():
        return word
    return word.translate(_NARROW)


def _dollars_of(opening: str) -> int:
    """How many dollars start a template. In `$$"…"` it takes two."""
    return max(opening.count("$"), 1)


def _code_opening(opening: str) -> str:
    return rf"\${{{_dollars_of(opening)}}}\{{"


_CODE = Interpolation(_code_opening, "{}")
LEXER = Lexer(
    [
        LineComment(r"//|\A#!"),
        BlockComment(r"/\*", r"\*/", inner=r"/\*"),
        Quoted(r'"""|\${1,9}"""', '"{3,}', escape=None, spans_lines=True, code=_CODE),
        Quoted(r'"|\${1,9}"', '"', code=_CODE),
        Atom(r"'(?:\\u\w{4}|\\.|[^'\\\n])'"),
        Atom(r"`[^`\n]++`"),
    ]
)


def plain_code(masked: MaskedText) -> str:
    """The text with no comments, and with each string or character as a number, at the same length.

    The code in a template stays, as if the number were called with it. A name in backticks has
    `_` for each character that a plain name could not have.
    """
    characters = list(masked.text.replace('"', " "))
    for start in masked.strings:
        characters[start + 1] = "0"
    for found in _MASKED_ATOM.finditer(masked.text):
        written = masked.source[found.start() : found.end()]
        if written.startswith("`"):
            characters[found.start() : found.end()] = re.sub(r"[^\w`]", "_", written)
        elif len(written) > 1:
            characters[found.start() : found.end()] = " 0".ljust(len(written))
    return "".join(characters)


def words_in_templates(masked: MaskedText) -> Iterator[Span]:
    """The `name` of each `"$name"`."""
    for literal in masked.strings.values():
        opening = masked.source[literal.span.start : literal.content.start]
        for found in _IN_TEMPLATE.finditer(masked.source, *literal.content):
            is_text = masked.text[found.start()] == '"'  # and no comment in a `${…}`
            if found["word"] and is_text and len(found["dollars"]) >= _dollars_of(opening):
                yield Span(*found.span("word"))
