"""Kotlin's comments and literals."""

import re
from collections.abc import Iterator

from archline.checker.languages.support.lexing import (
    Atom,
    BlockComment,
    Interpolation,
    Lexer,
    LineComment,
    Quoted,
)
from archline.checker.languages.support.masked import MaskedText, StringLiteral

WORD = r"(?:[^\W\d]\w*+|`\w++`)"
NAME = rf"{WORD}(?>\s*+\.\s*+{WORD})*+"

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

    The code in a `${…}` stays, in round brackets. A name in backticks has `_` for each character
    that a plain name could not have.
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


def with_templates(masked: MaskedText, code: str) -> str:
    """Plain code in which a template is the sum of its parts: `"$a, ${b}"` is `(+a  +(b))`."""
    characters = list(code)
    for literal in masked.strings.values():
        terms = list(_terms_of(masked, literal))
        if terms:
            characters[literal.span.start : literal.span.start + 2] = "( "
            characters[literal.span.end - 1] = ")"
        for offset, term in terms:
            characters[offset : offset + len(term)] = term
    return "".join(characters)


def _terms_of(masked: MaskedText, literal: StringLiteral) -> Iterator[tuple[int, str]]:
    """What stands for each `$name` of a string, and for the `$` of each `${…}`, with its offset."""
    dollars = _dollars_of(masked.source[literal.span.start : literal.content.start])
    position = literal.content.start
    while True:
        found = _IN_TEMPLATE.search(masked.source, position, literal.content.end)
        if not found:
            return
        position = found.end()
        if not found["dollars"] or len(found["dollars"]) < dollars:
            continue
        if found["word"]:
            yield found.start("word") - 1, f"+{found['word']}"
        elif masked.text.startswith("(", position):
            yield position - 1, "+"
            position = masked.closing(position)
