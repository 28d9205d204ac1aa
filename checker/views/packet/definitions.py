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


class _Begun(NamedTuple):
    position: int  # in `Definitions.all`
    depth: int  # its indentation


class Definitions:
    def __init__(self, lines: Sequence[str]) -> None:
        self.all: list[Definition] = []  # in the order of their first lines
        self._around: list[tuple[_Begun, ...]] = []  # by line, the outermost first
        begun: tuple[_Begun, ...] = ()
        last_lines: dict[int, int] = {}
        for number, line in enumerate(lines, start=1):
            if line.strip():
                begun = self._after_line(number, line, begun)
                for each in begun:
                    last_lines[each.position] = number
            self._around.append(begun)
        for position, last in last_lines.items():
            self.all[position] = self.all[position]._replace(last=last)

    def around(self, line: int) -> list[Definition]:
        """Those that hold the line, the outermost first."""
        if not 0 < line <= len(self._around):
            return []
        holders = [self.all[each.position] for each in self._around[line - 1]]
        return [each for each in holders if line <= each.last]

    def _after_line(self, number: int, line: str, begun: tuple[_Begun, ...]) -> tuple[_Begun, ...]:
        """The definitions that are open on a line with text."""
        text = line.strip()
        depth = len(line) - len(line.lstrip())
        name = _defined_name(text)
        least_depth = depth
        if _CONTINUES.match(text) and not name:
            least_depth += 1
        while begun and begun[-1].depth >= least_depth:
            begun = begun[:-1]
        if not name:
            return begun
        self.all.append(Definition(name, number, number))
        return (*begun, _Begun(len(self.all) - 1, depth))


def _defined_name(text: str) -> str:
    for start in _STARTS:
        match = start.match(text[:_LONGEST_START])
        if match:
            return match[1]
    return ""
