"""A line that calls a macro, and the statements that such a call may stand for."""

import re
from functools import lru_cache
from typing import NamedTuple

from archline.checker.notations.plantuml.arguments import CallArguments, parse_brackets, unquoted
from archline.checker.notations.plantuml.arrows import Arrow, parse_arrow
from archline.checker.notations.plantuml.declarations import ElementDeclaration
from archline.checker.notations.plantuml.decoration import Decoration
from archline.checker.notations.plantuml.names import label_text

_BEFORE_BRACKETS = re.compile(r"(?P<macro>\$?\w++)\s*+(?=\()")
_AFTER_BRACKETS = re.compile(
    r"""
    \s*+ (?> << [^<>]*+ >> \s*+ | [\#$] [^\s{]++ \s*+ | \[\[ [^\[\]]*+ \]\] \s*+ )*+    # styling
    (?P<opening> \{ \s*+ \}? )? ;?
    """,
    re.VERBOSE,
)


class Participant:
    """A call that only a sequence diagram may hold."""


Meaning = ElementDeclaration | Arrow | Decoration | Participant


class MacroCall(NamedTuple):
    macro: str
    arguments: list[str]  # as written
    opening: str  # the brace that follows it, if any

    def take(self, *parameters: str) -> list[str]:
        """The macro's first arguments, which have these names. One that is left out is empty."""
        arguments = CallArguments(self.arguments)
        return [unquoted(arguments.take(parameter)) for parameter in parameters]

    def at(self, position: int) -> str:
        """One of the arguments that are given with no name, or "" if there are too few."""
        arguments = CallArguments(self.arguments)
        for _ in range(position):
            arguments.take("")
        return unquoted(arguments.take(""))


def parse_call(text: str) -> MacroCall | None:
    before = _BEFORE_BRACKETS.match(text)
    if before is None:
        return None
    brackets = parse_brackets(text, before.end())
    if brackets is None:
        return None
    after = _AFTER_BRACKETS.fullmatch(text, brackets.end)
    if after is None:
        return None
    return MacroCall(before["macro"], brackets.arguments, after["opening"] or "")


def element(call: MacroCall, kind: str, alias: str, label: str) -> ElementDeclaration | None:
    if not _is_name(alias):
        return None
    return ElementDeclaration(
        kind=kind.lower(), name=alias, label=label_text(label), opening=call.opening
    )


def relation(left: str, line: str, right: str, label: str) -> Arrow | None:
    """The arrow that a library draws with this `line`, such as `-->>`."""
    arrow = _arrow_drawn_as(line)
    if arrow is None or not (_is_name(left) and _is_name(right)):
        return None
    return arrow._replace(left=left, right=right, label=label_text(label), could_be_message=False)


@lru_cache(maxsize=64)
def _arrow_drawn_as(line: str) -> Arrow | None:
    return parse_arrow(f"a {line} b")


def _is_name(argument: str) -> bool:
    """Whether it names an element. A call such as `Index()` has a value that is not known."""
    return bool(argument) and not _BEFORE_BRACKETS.match(argument)
