"""Variables and macros, and putting their values into text."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from archline.canonical.base.errors import LimitExceeded
from archline.checker.notations.plantuml.arguments import parse_brackets
from archline.checker.notations.plantuml.preprocessing.budget import ExpansionBudget
from archline.checker.notations.plantuml.preprocessing.values import (
    Json,
    NoSuchItem,
    Value,
    field_of,
    item_of,
    text_of,
)
from archline.checker.notations.text.sketch import Line

_JOINER = "##"  # it stands between a variable and other text, and is dropped
_WORD = re.compile(
    r"""
    \\n                                     # a line break, whose `n` starts no word
    | (?> \#\# )?+ (?P<name> [$%]? \w++ )
    """,
    re.VERBOSE,
)
_FIELD = re.compile(r"\.(?P<name>\w++)")
_SQUARE_BRACKET = re.compile(r"[\[\]]")
_MAX_KEY_DEPTH = 8  # of `$a[$b[$c[…]]]`


class MacroParameter(NamedTuple):
    name: str
    default: str | None


class Macro(NamedTuple):
    """A `!define`, a `!procedure` or a `!function`."""

    parameters: list[MacroParameter]
    body: list[Line]
    is_function: bool  # so it stands for what it returns, and not for its lines
    is_unquoted: bool  # so its arguments are text, and not expressions

    def accepts(self, argument_count: int) -> bool:
        required = [parameter for parameter in self.parameters if parameter.default is None]
        return len(required) <= argument_count <= len(self.parameters)


class Definitions:
    """The variables and macros defined so far.

    `call` takes a macro's name and its arguments, and returns its value or None if there is no
    such macro. The preprocessor supplies it, since a macro's body may hold any directive.
    """

    def __init__(
        self, budget: ExpansionBudget, call: Callable[[str, list[str]], Value | None]
    ) -> None:
        self.global_variables: dict[str, Value] = {}
        self.local_variables = self.global_variables  # until a macro is called
        self.macros: dict[str, dict[int, Macro]] = {}  # by name, then by number of parameters
        self.budget = budget
        self.call = call

    def variable(self, name: str) -> Value | None:
        """The variable's value, if it is set."""
        if name in self.local_variables:
            return self.local_variables[name]
        return self.global_variables.get(name)

    def is_defined(self, name: str) -> bool:
        return self.variable(name) is not None or name in self.macros

    def assign(self, name: str, value: Value, scope: str) -> None:
        """Set a variable. With no `scope`, it is local unless only a global has the name."""
        if not scope and name not in self.local_variables and name in self.global_variables:
            scope = "global"
        if scope == "global":
            self.global_variables[name] = value
        else:
            self.local_variables[name] = value

    def add_macro(self, name: str, macro: Macro) -> None:
        self.macros.setdefault(name, {})[len(macro.parameters)] = macro

    def undefine(self, name: str) -> None:
        self.global_variables.pop(name, None)
        self.macros.pop(name, None)

    @contextmanager
    def using_locals(self, variables: dict[str, Value]) -> Iterator[None]:
        """Put a macro's own variables in place of its caller's, for the time of the call."""
        callers_variables = self.local_variables
        self.local_variables = variables
        try:
            yield
        finally:
            self.local_variables = callers_variables

    def expand(self, text: str) -> str:
        """The text with each variable and each call replaced by its value."""
        # Most diagrams define nothing. The row "check, 100,000 lines of PlantUML" needs this.
        if not (self.macros or self.global_variables or self.local_variables or "%" in text):
            return text
        pieces = []
        copied_up_to = 0
        offset = 0
        while True:
            word = _WORD.search(text, offset)
            if word is None:
                break
            name = word["name"] or ""
            offset = word.end()
            is_callable = name in self.macros or name.startswith("%")
            if is_callable and text.startswith("(", offset):
                brackets = parse_brackets(text, offset)
                if brackets is None:
                    break
                value = self.call(name, brackets.arguments)
                offset = brackets.end
            else:
                value = self.variable(name)
                if value is not None:
                    value, offset = self.follow_path(value, text, offset)
                    if text.startswith(_JOINER, offset):
                        offset += len(_JOINER)
            if value is not None:
                replacement = text_of(value)
                self.budget.spend(len(replacement))
                pieces += [text[copied_up_to : word.start()], replacement]
                copied_up_to = offset
        pieces.append(text[copied_up_to:])
        return "".join(pieces)

    def follow_path(self, value: Value, text: str, offset: int) -> tuple[Value, int]:
        """The part of a variable's data that a path such as `.parts[0]` names, and the path's end.

        The path starts at `offset`. Only a list or an object has one.
        """
        if not (isinstance(value, Json) and isinstance(value.data, list | dict)):
            return value, offset
        while True:
            field = _FIELD.match(text, offset)
            if field:
                value = field_of(value, field["name"])
                offset = field.end()
            elif text.startswith("[", offset):
                closing = _closing_bracket(text, offset)
                value = item_of(value, self.expand(text[offset + 1 : closing]))
                offset = closing + 1
            else:
                return value, offset


def _closing_bracket(text: str, opening: int) -> int:
    """The offset of the `]` that closes a key."""
    depth = 0
    for bracket in _SQUARE_BRACKET.finditer(text, opening):
        depth += 1 if bracket[0] == "[" else -1
        if depth == 0:
            return bracket.start()
        if depth > _MAX_KEY_DEPTH:
            raise LimitExceeded(f"keys nest deeper than the limit of {_MAX_KEY_DEPTH}")
    raise NoSuchItem
