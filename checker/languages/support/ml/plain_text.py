"""Masked text in a form that a grammar takes, and in which a byte is a character."""

import re

_LITERAL = re.compile(r"\"++|(?<![\w'])'{3,}+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")


def plain_text(masked: str) -> str:
    """A text of the same length, in ASCII, with a plain string for each literal."""
    text = _LITERAL.sub(_plain_string, masked)
    if text.isascii():
        return text
    return _BEYOND_ASCII.sub(_stand_in, text)


def _plain_string(found: re.Match[str]) -> str:
    length = len(found[0])
    if length == 1:  # beside the code that a string holds
        return " "
    return '"' + "x" * (length - 2) + '"'


def _stand_in(found: re.Match[str]) -> str:
    character = found[0]
    if character.isupper():
        return "X"
    if character.isalnum():
        return "x"
    if character.isspace():
        return " "
    return "+"
