"""The arguments in a macro's brackets."""

import re
from typing import NamedTuple

_STRING_OR_PUNCTUATION = re.compile(
    r"""
    "[^"]*+"
    | (?<= [(,] ) \s*+ '[^']*+'     # an apostrophe opens a string only at an argument's start
    | [(),]
    """,
    re.VERBOSE,
)
_NAMED_ARGUMENT = re.compile(r"(?P<name>\$?\w++)\s*+=(?!=)(?P<value>.*)", re.DOTALL)


class Brackets(NamedTuple):
    arguments: list[str]  # as written
    end: int  # the offset after the closing bracket


def parse_brackets(text: str, opening: int) -> Brackets | None:
    """The brackets that open at that offset, or None if they are never closed."""
    arguments = []
    depth = 0
    start = opening + 1
    for found in _STRING_OR_PUNCTUATION.finditer(text, opening):
        if found[0] == "(":
            depth += 1
        elif found[0] == "," and depth == 1:
            arguments.append(text[start : found.start()].strip())
            start = found.end()
        elif found[0] == ")":
            depth -= 1
            if depth == 0:
                last = text[start : found.start()].strip()
                if arguments or last:
                    arguments.append(last)
                return Brackets(arguments, found.end())
    return None


class CallArguments:
    """Hands out a call's arguments, which may be given by position or as `$name=value`."""

    def __init__(self, arguments: list[str]) -> None:
        positional = []
        self._named: dict[str, str] = {}
        for argument in arguments:
            named = _NAMED_ARGUMENT.fullmatch(argument)
            if named:
                self._named[named["name"]] = named["value"].strip()
            else:
                positional.append(argument)
        self._positional = iter(positional)

    def take(self, parameter: str, default: str = "") -> str:
        """The argument of that name, or else the next by position, or else the default."""
        if parameter in self._named:
            return self._named[parameter]
        return next(self._positional, default)


def unquoted(text: str) -> str:
    """The text without a pair of `"` or of `'` around it."""
    for quote in ('"', "'"):
        if len(text) > 1 and text.startswith(quote) and text.endswith(quote):
            return text[1:-1]
    return text
