"""R source as tokens, and the calls and arguments that they make up."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.support.lexing import Atom, Lexer, LineComment, Quoted
from archline.checker.languages.support.masked import MaskedText

_CLOSING = {"(": ")", "[": "]", "{": "}"}


def _end_of_raw_string(opening: str) -> str:
    """`]--"` for `r"--[`."""
    return re.escape(_CLOSING[opening[-1]] + opening[2:-1] + opening[1])


LEXER = Lexer(
    [
        LineComment("#"),
        Quoted(r"""[rR](?<![\w.][rR])["']-*+[(\[{]""", _end_of_raw_string, None, spans_lines=True),
        Quoted('"', '"', spans_lines=True),
        Quoted("'", "'", spans_lines=True),
        Quoted("`", "`"),
        Atom(r"%[^%\n]*+%"),
    ]
)

_TOKEN = re.compile(
    r"""(?x)
      (?P<number> \.?\d [\w.]*+ )
    | (?P<name> [\w.]++ )
    | (?P<string> "++ )
    | (?P<infix> '++ )
    | (?P<newline> \n \s*+ )
    | (?P<mark> <<?- | ->>? | :::? | := | [=!<>]= | \|> | !! | \S )
    """
)
_KEYWORDS = frozenset("else for function if in repeat while".split())
_LITERALS = frozenset("FALSE Inf NA NULL NaN TRUE break next".split())


class Token(NamedTuple):
    kind: str  # "name", "string", "number", "infix" for `%in%`, or else a keyword or mark itself
    text: str  # without any quotes
    span: Span  # of that text
    starts_line: bool


_NOTHING = Token("", "", Span(0, 0), starts_line=True)
_PADDING = 3


class Argument(NamedTuple):
    name: str  # "" if it is given by position
    value: range  # of tokens


class Tokens:
    """`all` has some tokens of no kind at each end, so that any token has neighbours."""

    def __init__(self, masked: MaskedText) -> None:
        self.masked = masked
        self.all = [*[_NOTHING] * _PADDING, *self._read(), *[_NOTHING] * _PADDING]
        self.places = range(_PADDING, len(self.all) - _PADDING)
        self._closings: dict[int, int] = {}
        opened = []
        for place, token in enumerate(self.all):
            if token.kind in _CLOSING:
                opened.append(place)
            elif token.kind in (")", "]", "}") and opened:
                self._closings[opened.pop()] = place

    def closing(self, opening: int) -> int:
        """The place of the bracket that closes the one at `opening`, or else that one's own."""
        return self._closings.get(opening, opening)

    def arguments(self, opening: int) -> list[Argument]:
        """Those between the bracket at that place and its partner."""
        arguments = []
        start = place = opening + 1
        end = self.closing(opening)
        while place <= end:
            if place == end or self.all[place].kind == ",":
                if self.all[start + 1].kind == "=" and start + 2 < place:
                    arguments.append(Argument(self.all[start].text, range(start + 2, place)))
                elif start < place:
                    arguments.append(Argument("", range(start, place)))
                start = place + 1
            place = self.closing(place) + 1
        return arguments

    def argument(self, opening: int, name: str, position: int = 0) -> range | None:
        """The argument of that name, or else that at a position among those that have none."""
        arguments = self.arguments(opening)
        named = [each.value for each in arguments if each.name == name]
        unnamed = [each.value for each in arguments if not each.name]
        return next(iter(named or unnamed[position:]), None)

    def only(self, value: range | None, *kinds: str) -> Token | None:
        """The token that is the whole of a value, if it is of one of those kinds."""
        if value and len(value) == 1 and self.all[value.start].kind in kinds:
            return self.all[value.start]
        return None

    def strings_in(self, value: range | None) -> list[Token]:
        """One string, or those of a call such as `c("a", "b")`."""
        values = [value]
        if value and self.all[value.start + 1].kind == "(":
            values = [each.value for each in self.arguments(value.start + 1)]
        return list(filter(None, [self.only(each, "string") for each in values]))

    def _read(self) -> Iterator[Token]:
        source = self.masked.source
        starts_line = True
        for found in _TOKEN.finditer(self.masked.text):
            kind = found.lastgroup or ""
            if kind == "newline":
                starts_line = True
                continue
            span = Span(*found.span())
            text = found[0]
            if kind == "mark" or text in _KEYWORDS:
                kind = text
            elif text in _LITERALS:
                kind = "number"
            elif kind in ("string", "infix"):
                if source[span.start] == "`":
                    kind = "name"
                if span.start in self.masked.strings:
                    span = self.masked.strings[span.start].content
                text = self.masked.at(span)
            yield Token(kind, text, span, starts_line)
            starts_line = False
