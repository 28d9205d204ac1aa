"""Variables and macros, and putting their values into text."""

import re
from collections import ChainMap
from collections.abc import Callable
from typing import NamedTuple

from archline.canonical.base.errors import LimitExceeded
from archline.checker.notations.text.sketch import Line

MAX_MACRO_DEPTH = 32

_WORD = re.compile(r"(?:\\n)|(?:##)?+([$%]?\w++)(?:##)?+")
_ARGUMENT_PART = re.compile(r'"[^"]*+"|(?<=[(,])\s*+\'[^\']*+\'|[(),]')
_KEYWORD_ARGUMENT = re.compile(r"(\$?\w++)\s*+=(?!=)(.*)", re.S)


class Budget:
    """Bounds expansion by the size of the text, so that a small file cannot run for long."""

    _STEP = 50  # a step costs as much as this many characters

    def __init__(self) -> None:
        self._left = 10_000_000
        self._files: set[str] = set()

    def allow(self, lines: list[Line]) -> None:
        self._left += 20 * sum(len(line.text) + self._STEP for line in lines)

    def allow_file(self, path: str, lines: list[Line]) -> None:
        """An included file counts once, however often it is read."""
        if path not in self._files:
            self._files.add(path)
            self.allow(lines)

    def spend(self, characters: int) -> None:
        self._left -= characters + self._STEP
        if self._left < 0:
            raise LimitExceeded("macros or includes expand past the limit on their size")


class Macro(NamedTuple):
    kind: str  # define, procedure or function
    parameters: list[tuple[str, str | None]]  # each with its default
    body: list[Line]
    unquoted: bool  # whether arguments are text and not expressions

    def takes(self, count: int) -> bool:
        required = sum(default is None for _, default in self.parameters)
        return required <= count <= len(self.parameters)


class Macros:
    def __init__(self, budget: Budget, call: Callable[[str, list[str]], str | None]) -> None:
        self.variables: ChainMap[str, str] = ChainMap()
        self.callable: dict[str, dict[int, Macro]] = {}  # by name and number of parameters
        self.budget = budget
        self.call = call

    def expand(self, text: str) -> str:
        if not (self.callable or any(self.variables.maps) or "%" in text):
            return text
        parts = []
        done = at = 0
        while word := _WORD.search(text, at):
            name, at = word[1] or "", word.end()
            if text.startswith("(", at) and (name in self.callable or name.startswith("%")):
                call = split_arguments(text, at)
                if call is None:
                    break
                value, at = self.call(name, call[0]), call[1]
            else:
                value = self.variables.get(name)
            if value is not None:
                self.budget.spend(len(value))
                parts += [text[done : word.start()], value]
                done = at
        return "".join(parts) + text[done:]


def split_arguments(text: str, opening: int) -> tuple[list[str], int] | None:
    """The arguments in the brackets at `opening`, and where they end."""
    arguments = []
    depth, start = 0, opening + 1
    for part in _ARGUMENT_PART.finditer(text, opening):
        depth += (part[0] == "(") - (part[0] == ")")
        if depth == 0 or (depth == 1 and part[0] == ","):
            arguments.append(text[start : part.start()].strip())
            start = part.end()
        if depth == 0:
            return ([] if arguments == [""] else arguments), start
    return None


def sort_arguments(arguments: list[str]) -> tuple[list[str], dict[str, str]]:
    """Those given by position, and those given by name."""
    positional, named = [], {}
    for argument in arguments:
        if found := _KEYWORD_ARGUMENT.fullmatch(argument):
            named[found[1]] = found[2].strip()
        else:
            positional.append(argument)
    return positional, named


def unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
