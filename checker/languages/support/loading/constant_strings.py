"""Working out the string that an expression gives, such as a path that is built from parts.

The result is always a string. Markers in it stand for what the text of one file cannot tell.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, TypeVar

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined

Expression = TypeVar("Expression")

UNKNOWN = "<?>"  # a part that is computed at run time
THIS_FILE = "<file>"  # the path of the file that holds the expression
THIS_FOLDER = f"{THIS_FILE}/.."

_DEEPEST = 40  # well within Python's own limit
_LONGEST = 2000  # a chain of variables can double the length at each step


class ConstantStrings(ABC, Generic[Expression]):
    """The strings of one file. A variable is known if the file gives it a value just once."""

    def __init__(self) -> None:
        self._depth = 0
        self._values: dict[str, str] = {}  # by variable

    @abstractmethod
    def evaluate(self, expression: Expression) -> str:
        """One step of `fold`, which it calls for the expression's parts."""

    @abstractmethod
    def bindings(self) -> Iterable[tuple[str, Expression | None]]:
        """Each time that a variable gets a value, with None where no expression gives it."""

    def fold(self, expression: Expression | None) -> str:
        if expression is None or self._depth == _DEEPEST:
            return UNKNOWN
        self._depth += 1
        value = self.evaluate(expression)
        self._depth -= 1
        if len(value) > _LONGEST:
            return UNKNOWN
        return value

    def variable(self, name: str) -> str:
        if name not in self._values:
            self._values[name] = UNKNOWN  # for one that is defined by itself
            self._values[name] = self.fold(self._expressions.get(name))
        return self._values[name]

    @cached_property
    def _expressions(self) -> dict[str, Expression | None]:
        expressions: dict[str, Expression | None] = {}
        for name, expression in self.bindings():
            if name in expressions:
                expressions[name] = None
            else:
                expressions[name] = expression
        return expressions


def is_known(value: str) -> bool:
    """Whether a folded string has no marker, but for one at its start that gives a place."""
    return bool(value) and UNKNOWN not in value and "<" not in value[1:]


def path_of(value: str, file: str, working_folder: str) -> str:
    """The path that a folded string of `file` means. It may lie outside the root."""
    if value.startswith(THIS_FILE):
        return joined("", file + value.removeprefix(THIS_FILE))
    return joined(working_folder, value)
