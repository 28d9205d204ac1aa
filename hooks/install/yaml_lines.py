"""Where each line of YAML's block style ends, with the quotes, brackets and text that it opens.

A line inside those can look like a key or a comment. The text has no lone CR, and is taken to be
valid YAML.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput

_QUOTED = r"""(?:"(?>[^"\\]|\\[\s\S])*+"|'(?>[^']|'')*+')"""
_GAP = r"(?:[ \t\r\n]|\Z)"
_PLAIN_KEY = rf"""[^ \t\r\n"'\[{{#|>](?>[^ \t\r\n:]|:(?!{_GAP})|[ \t]++(?![#\r\n]))*+"""

_IDLE_LINES = re.compile(r"(?>[ \t]*+(?>#[^\n]*+|\r)?+(?:\n|\Z))*+")
_INDENT = re.compile(" *+")
_DASH = re.compile(rf"-(?={_GAP})[ \t]*+")
_ANCHORS_AND_TAGS = re.compile(r"(?>(?:&[\w-]++|![^ \t\r\n]*+)[ \t]*+)*+")
_KEY = re.compile(rf"(?:{_QUOTED}[ \t]*+|{_PLAIN_KEY}):(?={_GAP})[ \t]*+")
_COMPLEX_KEY = re.compile(rf"[?:]{_GAP}")
_BLOCK_HEADER = re.compile(r"[|>][-+1-9]*+")
_REST_OF_LINE = re.compile(r"[^\n]*+\n?")
_ONLY_A_COMMENT = re.compile(r"[ \t]*+(?:#|\r?\n|\Z)")
_FLOW_TOKEN = re.compile(
    rf"""{_QUOTED} | \#[^\n]*+ | [ \t\r\n]++ | [][{{}},:?] | [&*][\w-]++ | ![^ \t\r\n,]*+
    | [^"'] (?> [^][{{}},:\ \t\r\n] | :(?![][{{}},\ \t\r\n]) | [ \t\r\n]++(?!\#) )*+""",
    re.VERBOSE,
)


class Line(NamedTuple):
    """Offsets into the text. `end` is past the line end of the last line that belongs to it."""

    start: int
    end: int


def lines_of(text: str, start: int = 0) -> Iterator[Line]:
    """Those from `start` on that are no comment and not blank. Raises `InvalidInput`."""
    reader = _Reader(text, start)
    while True:
        reader.take(_IDLE_LINES)
        if reader.at == len(text):
            return
        yield reader.line()


class _Reader:
    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self.at = start
        self._owner_column = 0  # of the last key or dash, whose value the next one is

    def line(self) -> Line:
        start = self.at
        self.take(_INDENT)
        while _DASH.match(self._text, self.at):
            self._owner_column = self.at - start
            self.take(_DASH)
        column = self.at - start
        self.take(_ANCHORS_AND_TAGS)
        if self.take(_COMPLEX_KEY):
            raise self._fault("it has a key that starts with `?`, or is empty", start)
        if self.take(_KEY):
            self._owner_column = column
            self.take(_ANCHORS_AND_TAGS)
        self._value()
        return Line(start, self.at)

    def take(self, pattern: re.Pattern[str]) -> str:
        """Passes what the pattern matches here, and returns it."""
        found = pattern.match(self._text, self.at)
        if found is None:
            return ""
        self.at = found.end()
        return found[0]

    def _value(self) -> None:
        if _ONLY_A_COMMENT.match(self._text, self.at):
            self.take(_REST_OF_LINE)
        elif self._text.startswith(("|", ">"), self.at):
            self._block_text()
        elif self._text.startswith(("[", "{", '"', "'"), self.at):
            self._bracketed_or_quoted()
        else:
            self._plain_text()

    def _bracketed_or_quoted(self) -> None:
        start = self.at
        depth = 0
        while True:
            token = self.take(_FLOW_TOKEN)
            if not token:
                raise self._fault("a quote or a bracket is never closed", start)
            if token in ("[", "{"):
                depth += 1
            elif token in ("]", "}"):
                depth -= 1
            if depth == 0:
                break
        if not _ONLY_A_COMMENT.match(self._text, self.at):
            raise self._fault("it is not one mapping in YAML's block style", start)
        self.take(_REST_OF_LINE)

    def _plain_text(self) -> None:
        """It goes on in the lines that are indented more than its owner, up to a comment."""
        self.take(_REST_OF_LINE)
        indent = self._owner_column + 1
        self.take(re.compile(rf"(?>(?>[ \t\r]*+\n)*+ {{{indent}}}[ \t]*+[^#\r\n][^\n]*+\n?)*+"))

    def _block_text(self) -> None:
        start = self.at
        header = self.take(_BLOCK_HEADER)
        self.take(_REST_OF_LINE)
        indent = self._indent_of_block(header)
        blank_lines = rf"(?> {{0,{indent}}}+\r?\n)*+"
        self.take(re.compile(rf"(?>{blank_lines} {{{indent}}}[^\n]++\n?)*+"))
        if "+" in header:  # which makes them a part of the text
            self.take(re.compile(rf"{blank_lines}(?: ++\Z)?"))
        if self._text[self.at - 1] != "\n" and "-" not in header:  # which drops a last line end
            raise self._fault("it ends inside a block of text; add a line end", start)

    def _indent_of_block(self, header: str) -> int:
        stated = re.search("[1-9]", header)
        if stated:
            return self._owner_column + int(stated[0])
        first_line = re.compile(r"(?> *+\r?\n)*+(?P<indent> *+)").match(self._text, self.at)
        assert first_line is not None
        return max(len(first_line["indent"]), self._owner_column + 1)

    def _fault(self, cause: str, offset: int) -> InvalidInput:
        return fault_at(self._text, offset, cause)


def fault_at(text: str, offset: int, cause: str) -> InvalidInput:
    return InvalidInput(cause, text.count("\n", 0, offset) + 1)
