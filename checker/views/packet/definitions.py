"""The functions and types of a source file, told by keywords and indentation in any language.

They only choose what a reviewer gets to read, so one that is missed or misread changes no verdict.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

_KEYWORDS = "class|def|defp|enum|fn|fun|func|function|interface|record|struct|sub|trait|type"
_STATEMENTS = "await|case|catch|else|for|foreach|if|new|return|switch|throw|using|while|yield"
_STARTS = [
    re.compile(pattern)
    for pattern in (
        # `async def pay(`, `pub(crate) fn pay(`, `func (s *Shop) Pay(`
        rf"(?:[a-z]++(?:\(\w+\))? ){{0,3}}(?:{_KEYWORDS}) (?:\([^)]*\) |self\.)?(\w++)"
        r"(?! [a-z]+ [a-z]+ [a-z])",  # but not "the type that is given"
        # `export const pay = async (`
        r"(?:export )?const (\w+)(?::[^=]+)? = (?:async )?(?:function|\(.*=>|\($|\w+ =>)",
        # `public Receipt pay(Order order) {`
        r"(?:public|private|protected|internal|static) [^=(]*?\b(\w+)\(",
        # `pay(order: Order): Receipt {`
        rf"(?!(?:{_STATEMENTS})\b)(?:[\w:<>*&]++ \*?){{0,3}}(\w+)\([^()]*\)[^=();]*\{{$",
    )
]
# A line that belongs to a definition though it is indented no further.
_CONTINUES = re.compile(r"[)\]{}]|end\b|where\b")
_LONGEST_START = 300


class Definition(NamedTuple):
    name: str
    first: int  # line
    last: int

    @property
    def lines(self) -> range:
        return range(self.first, self.last + 1)


class Definitions:
    def __init__(self, lines: Sequence[str]) -> None:
        self.all: list[Definition] = []  # in the order of their first lines
        self._around: list[tuple[int, ...]] = []  # by line, positions in `all`, the outermost first
        begun: list[tuple[int, int]] = []  # the position and the indentation of each open one
        for number, line in enumerate(lines, start=1):
            text = line.strip()
            if text:
                self._read_line(number, text, len(line) - len(line.lstrip()), begun)
            self._around.append(tuple(position for position, _ in begun))

    def around(self, line: int) -> list[Definition]:
        """Those that hold the line, the outermost first."""
        if not 0 < line <= len(self._around):
            return []
        holders = [self.all[position] for position in self._around[line - 1]]
        return [each for each in holders if line <= each.last]

    def _read_line(self, number: int, text: str, depth: int, begun: list[tuple[int, int]]) -> None:
        least_depth = depth + 1 if _CONTINUES.match(text) else depth
        while begun and begun[-1][1] >= least_depth:
            begun.pop()
        name = _defined_name(text)
        if name:
            begun.append((len(self.all), depth))
            self.all.append(Definition(name, number, number))
        for position, _ in begun:
            self.all[position] = self.all[position]._replace(last=number)


def _defined_name(text: str) -> str:
    for start in _STARTS:
        match = start.match(text[:_LONGEST_START])
        if match:
            return match[1]
    return ""
