"""Which statements only a type checker reaches."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from archline.checker.languages.python.lexer import GAP, LETTER

_ALIAS = re.compile(rf"TYPE_CHECKING(?<!{LETTER}TYPE_CHECKING)[\s\0]++as[\s\0]++({LETTER}+)")
_BRANCH = re.compile(rf"(?:if|elif|else)(?!{LETTER})")
_TOKEN = re.compile(rf"{LETTER}+|:=|[^\s\0]")


def type_only(text: str, starts: Sequence[int]) -> list[bool]:
    """For each of the rising offsets into a `Code`'s text, whether it is never run."""
    names = {"TYPE_CHECKING", *_ALIAS.findall(text)}
    edges: list[int] = []  # where each block that is never run starts and ends
    guard: int | None = None  # the indentation of the open block's header
    settled: set[int] = set()  # that of each `if` with an earlier branch that is always taken
    for offset, line in _logical_lines(text):
        if offset > starts[-1]:
            break
        statement = line.lstrip()
        indent = len(line[: len(line) - len(statement)].rpartition("\f")[2].expandtabs())
        if guard is not None:
            if indent > guard:
                continue
            edges.append(offset)
            guard = None
        branch = found[0] if (found := _BRANCH.match(statement)) else None
        settled = {i for i in settled if i < indent or (i == indent and branch in ("elif", "else"))}
        if branch is None:
            continue
        value = None
        if indent in settled:
            value = False
        elif branch != "else" and any(name in statement for name in names):
            value = _value_when_run(_TOKEN.findall(statement)[1:], names)
        if value:
            settled.add(indent)
        elif value is False:
            edges.append(offset)
            guard = indent
    return [bisect_right(edges, start) % 2 == 1 for start in starts]


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    start = end = depth = 0
    for line in text.split("\n"):
        end += len(line) + 1
        depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
        if depth <= 0:
            if (whole := text[start:end]).strip(" \t\f\r\n" + GAP):
                yield start, whole
            start, depth = end, 0


def _value_when_run(tokens: list[str], names: set[str]) -> bool | None:
    """The truth of the condition before the colon, or None if more than `names` decides it."""
    # A condition in brackets is replaced by its value as soon as they close.
    levels: list[list[str | bool | None]] = [[]]
    for token in tokens:
        if token == ":" and len(levels) == 1:
            break
        if token in "([{":
            levels.append([])
        elif token in ")]}" and len(levels) > 1:
            inner = _either(levels.pop())
            levels[-1].append(inner if token == ")" else None)
        elif token in names:
            while levels[-1][-1:] == ["."]:
                del levels[-1][-2:]
            levels[-1].append(False)
        else:
            levels[-1].append(token)
    return _either(levels[0])


def _either(tokens: list[str | bool | None]) -> bool | None:
    if any(word in tokens for word in ("if", "lambda", ",", "for")):
        return None
    alternatives: list[bool | None] = []
    factors: list[bool | None] = []
    operand: list[str | bool | None] = []
    for token in [*tokens, "or"]:
        if token not in ("and", "or"):
            operand.append(token)
            continue
        value = operand.pop() if operand else None
        negations = operand.count("not")
        known = isinstance(value, bool) and negations == len(operand)
        factors.append(value != (negations % 2 == 1) if known else None)
        operand = []
        if token == "or":
            alternatives.append(False if False in factors else None if None in factors else True)
            factors = []
    return True if True in alternatives else None if None in alternatives else False
