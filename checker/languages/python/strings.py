"""Finding where a Python string ends, when the fields of an f-string hold strings of their own."""

import re
from typing import Literal

# Python takes any non-ASCII character for part of a name. Listing the others compiles far faster.
LETTER = r"[^\x00-/:-@\[-^`{-\x7f]"

# Few files need these two, so `re` compiles them at their first use.
_TEMPLATE_PREFIX = rf"(?<!{LETTER})(?:[fFtT][rR]?|[rR][fFtT])\Z"
_MARK = r"""[][(){}'"\\#:\n]"""
_LONGEST_PREFIX = 2

# A template is an f-string or a t-string. In `f"{x[0]:>3}"` the field `x[0]` holds brackets, and
# `>3` is its format.
_Part = Literal["string", "template", "field", "brackets", "format"]


def is_template(text: str, quote: int) -> bool:
    """Whether the string that opens at the offset `quote` is an f-string or a t-string."""
    start = max(quote - _LONGEST_PREFIX, 0)
    return bool(re.compile(_TEMPLATE_PREFIX).search(text, start, quote))


def string_end(text: str, quote: int, *, template: bool) -> int | None:
    """The offset just past the string that opens at `quote`, or None if it is never closed."""
    return _StringReader(text).read(quote, template)


class _StringReader:
    """Follows strings, fields and formats inside one another, as Python 3.12 does."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        # The parts that are open, each with the quote of the string that it belongs to.
        self._open: list[tuple[_Part, str]] = []

    def read(self, start: int, template: bool) -> int | None:
        marks = re.compile(_MARK)
        self._open_string(start, template)
        while self._open:
            found = marks.search(self._text, self._at)
            if not found:
                return None
            self._at = found.end()
            part, quote = self._open[-1]
            if part in ("field", "brackets"):
                self._read_in_code(found[0], part, quote)
            elif not self._read_in_text(found[0], part, quote):
                return None
        return self._at

    def _open_string(self, start: int, template: bool) -> None:
        quote = self._text[start]
        if self._text.startswith(quote * 3, start):
            quote *= 3
        self._open.append(("template" if template else "string", quote))
        self._at = start + len(quote)

    def _read_in_code(self, mark: str, part: _Part, quote: str) -> None:
        if mark in "'\"":
            start = self._at - 1
            self._open_string(start, is_template(self._text, start))
        elif mark == "#":
            line_end = self._text.find("\n", self._at)
            self._at = len(self._text) if line_end == -1 else line_end + 1
        elif mark in "([{":
            self._open.append(("brackets", quote))
        elif mark in ")]}":
            self._open.pop()
        elif mark == ":" and part == "field":
            self._open[-1] = ("format", quote)

    def _read_in_text(self, mark: str, part: _Part, quote: str) -> bool:
        """Whether the string can still be closed after this mark."""
        if mark == "\\":
            # A backslash does not escape a brace. The braces of \N{DASH} pass as a field.
            if not self._text.startswith(("{", "}"), self._at):
                self._at += 1
        elif self._text.startswith(quote, self._at - 1):
            if part == "format":
                return False
            self._open.pop()
            self._at += len(quote) - 1
        elif mark == "\n" and len(quote) == 1:
            if part != "format":
                return False
            self._open[-1] = ("field", quote)
        elif mark == "{" and part == "template" and self._text.startswith("{", self._at):
            self._at += 1  # a doubled brace stands for itself
        elif mark == "{" and part != "string":
            self._open.append(("field", quote))
        elif mark == "}" and part == "format":
            self._open.pop()
        return True
