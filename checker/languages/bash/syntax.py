"""The parts of a shell script, as far as they bear on which files it loads and runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Parameter(NamedTuple):
    """`$name`, or `${name[subscript]<operator><operand>}`."""

    name: str
    subscript: str
    operator: str
    operand: "list[Part]"


class Substitution(NamedTuple):
    """`$(…)`, or the same in backticks."""

    body: "list[Node]"


Part = str | Parameter | Substitution  # a string is text, less its quotes and escapes


class Word(NamedTuple):
    start: int
    written: str
    parts: list[Part]
    elements: "list[Word] | None" = None  # of `name=(…)`


@dataclass
class Command:
    after: str  # the `&&`, `||` or `|` before it, if there is one
    words: list[Word] = field(default_factory=list)
    outputs: list[Word] = field(default_factory=list)  # the files to which it is redirected
    inputs: list[Word] = field(default_factory=list)  # with its here-documents


@dataclass
class Block:
    kind: Literal["group", "subshell", "if", "case", "while", "for"]
    start: int
    after: str = ""
    is_function: bool = False
    head: "list[Node]" = field(default_factory=list)  # what runs in any case
    branches: "list[list[Node]]" = field(default_factory=list)
    has_else: bool = False
    words: list[Word] = field(default_factory=list)  # after `for` or `case`

    def add(self, node: "Node") -> None:
        if self.branches:
            self.branches[-1].append(node)
        else:
            self.head.append(node)


Node = Command | Block


class Damage(Exception):
    """What keeps the rest of a script from being read."""

    def __init__(self, offset: int, cause: str) -> None:
        self.offset = offset
        self.cause = cause


class TooDeep(Damage):
    """A limit of this reader's, which the shell does not have."""


@contextmanager
def parsed_only_when_run() -> Iterator[None]:
    """For backticks and here-documents: damage in one does not stop the shell reading on."""
    try:
        yield
    except TooDeep:
        raise
    except Damage:
        pass
