"""Erlang's comments and literals, and the lists of terms between its brackets."""

import re
from collections.abc import Iterator

from archline.checker.languages.api import Span
from archline.checker.languages.support.lexing import Atom, Lexer, LineComment, Quoted
from archline.checker.languages.support.masked import MaskedText

ATOM = r"(?:[a-zß-öø-ÿ][\w@]*+|'++)"  # in masked text, where a quoted one is a run of quotes

_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_DELIMITER = r"""[(\[{</|'"`#]"""
_ONE_ATOM = re.compile(ATOM)
_SEPARATOR = re.compile(r"[,(\[{]")
_SPACE = re.compile(r"\s*+")


def _as_many_quotes(opening: str) -> str:
    return r"^[ \t]*+" + '"' * opening.count('"')


def _sigil_end(opening: str) -> str:
    delimiter = opening[-1]
    return re.escape(_CLOSERS.get(delimiter, delimiter))


LEXER = Lexer(
    [
        LineComment("%"),
        LineComment(r"#(?<![\s\S]#)!"),  # an escript's first line
        Atom(r"\$(?:\\(?:\^.|x\{\w*+\}|.)|.)"),
        Atom(r"'(?>[^'\\\n]|\\.)*+'"),
        Quoted("'", "'"),  # so that one which is never closed is reported
        Quoted(r'~[a-zA-Z]?"{3,}+(?=[ \t]*+\n)', _as_many_quotes, escape=None, spans_lines=True),
        Quoted(r'""""*+(?=[ \t]*+\n)', _as_many_quotes, escape=None, spans_lines=True),
        Quoted(f"~[BS]{_DELIMITER}", _sigil_end, escape=None, spans_lines=True),
        Quoted(f"~[bs]?{_DELIMITER}", _sigil_end, spans_lines=True),
        Quoted('"', '"', escape=r"\\\^?.", spans_lines=True),
    ]
)


def unquoted(masked: MaskedText, atom: Span) -> Span:
    """The name of an atom. That of a character, which is masked alike, is empty."""
    first = masked.source[atom.start]
    if first == "'":
        return Span(atom.start + 1, atom.end - 1)
    if first == "$":
        return Span(atom.start, atom.start)
    return atom


def atom_in(masked: MaskedText, term: Span) -> str:
    """The name of a term that is one atom, or else ""."""
    if not _ONE_ATOM.fullmatch(masked.text, *term):
        return ""
    return masked.at(unquoted(masked, term))


def terms_in(masked: MaskedText, opening: int) -> Iterator[Span]:
    """What the commas divide inside the bracket at `opening`, less the spaces around each part."""
    end = masked.closing(opening)
    start = position = opening + 1
    while True:
        mark = _SEPARATOR.search(masked.text, position, end)
        if mark is None:
            yield _trimmed(masked.text, start, end)
            return
        if mark[0] == ",":
            yield _trimmed(masked.text, start, mark.start())
            start = position = mark.end()
        else:
            position = masked.closing(mark.start())


def _trimmed(text: str, start: int, end: int) -> Span:
    space = _SPACE.match(text, start, end)
    assert space
    while end > space.end() and text[end - 1].isspace():
        end -= 1
    return Span(space.end(), end)
