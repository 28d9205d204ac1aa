"""Whether a Go file's build constraint keeps it out of every build."""

import re

from archline.checker.languages.support.truth import Truth, all_of, any_of, negated

_NEVER_SET = "ignore"  # by custom
_COMMENT = re.compile(r"//[^\n]*+|/\*.*?\*/", re.DOTALL)
_TOKEN = re.compile(r"[\w.]++|\|\||[!()]")  # less `&&`, which joins whatever `||` does not


def is_never_built(header: str) -> bool:
    """`header` is the comments before the package clause."""
    if "build" not in header:
        return False
    for comment in _COMMENT.findall(header):
        match comment.split():
            case ["//go:build", *words]:
                return _value_of(" ".join(words)) is False
    for line in _lines_set_apart(header):
        match line.split():
            case ["//", "+build", *words] | ["//+build", *words]:
                if _value_of(" || ".join(words)) is False:
                    return True
    return False


def _lines_set_apart(header: str) -> list[str]:
    """The opening `//` lines that have a blank line after them. Elsewhere, `+build` is prose."""
    lines = header.split("\n")[:-1]  # the package clause is on the last
    end = 0
    for number, line in enumerate(lines):
        if not line.strip():
            end = number
        elif not line.lstrip().startswith("//"):
            break
    return lines[:end]


class _Bracket:
    """The part of a constraint that has been read inside one pair of brackets."""

    def __init__(self) -> None:
        self.alternatives: list[list[Truth]] = [[]]
        self.negates_next = False

    def add(self, value: Truth) -> None:
        if self.negates_next:
            value = negated(value)
        self.negates_next = False
        self.alternatives[-1].append(value)

    def value(self) -> Truth:
        return any_of([all_of(operands) for operands in self.alternatives])


def _value_of(constraint: str) -> Truth:
    """Its value if any tag may be set but `ignore`."""
    brackets = [_Bracket()]
    for token in _TOKEN.findall(constraint):
        current = brackets[-1]
        if token == "(":
            brackets.append(_Bracket())
        elif token == ")" and len(brackets) > 1:
            brackets.pop()
            brackets[-1].add(current.value())
        elif token == "||":
            current.alternatives.append([])
        elif token == "!":
            current.negates_next = not current.negates_next
        elif token == _NEVER_SET:
            current.add(False)
        else:
            current.add(None)
    return brackets[0].value()
