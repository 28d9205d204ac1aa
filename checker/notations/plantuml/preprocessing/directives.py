"""The grammar of the lines that start with `!`."""

import re
from typing import NamedTuple

from archline.checker.notations.plantuml.arguments import parse_brackets
from archline.checker.notations.plantuml.preprocessing.macros import MacroParameter
from archline.checker.notations.text.sketch import Line

_DIRECTIVE = re.compile(
    r"""
    ! \s*+ (?= [$\w] )
    (?P<modifiers> (?> (?: unquoted | final ) \s++ )*+ )
    (?P<keyword> (?: end \s++ )? \w*+ ) \s*+
    (?P<argument> .* )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ASSIGNMENT = re.compile(
    r"""
    ! \s*+ (?: (?P<scope> global | local ) \s++ )?
    (?P<name> \$? \w++ ) \s*+
    (?P<sign> \?? = ) \s*+
    (?P<expression> .* )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NAME_AND_REST = re.compile(r"(?P<name>\$?\w*+)(?P<rest>.*)")


class Directive(NamedTuple):
    keyword: str  # in lower case, and `endif` for `end if`; "" for `!$variable = …`
    argument: str
    is_unquoted: bool
    line: Line


class Assignment(NamedTuple):
    name: str
    expression: str
    scope: str  # "global", "local", or "" if it does not say
    only_if_unset: bool


class MacroHeading(NamedTuple):
    name: str
    parameters: list[MacroParameter] | None  # None if it has no brackets
    inline_body: str


def parse_directive(line: Line) -> Directive | None:
    found = _DIRECTIVE.fullmatch(line.text)
    if found is None:
        return None
    return Directive(
        keyword="".join(found["keyword"].lower().split()),
        argument=found["argument"],
        is_unquoted="unquoted" in found["modifiers"].lower(),
        line=line,
    )


def parse_assignment(text: str) -> Assignment | None:
    found = _ASSIGNMENT.fullmatch(text)
    if found is None:
        return None
    return Assignment(
        name=found["name"],
        expression=found["expression"],
        scope=(found["scope"] or "").lower(),
        only_if_unset=found["sign"] == "?=",
    )


def parse_macro_heading(directive: Directive) -> MacroHeading:
    """The parts of the line that starts a `!define`, a `!procedure` or a `!function`."""
    found = _NAME_AND_REST.fullmatch(directive.argument)
    assert found is not None  # it fits any line
    rest = found["rest"]
    if directive.keyword != "define":  # in `!define A (b)`, the brackets are the value
        rest = rest.lstrip()
    brackets = parse_brackets(rest, 0) if rest.startswith("(") else None
    if brackets is None:
        return MacroHeading(found["name"], None, rest.strip())
    parameters = [_parse_parameter(written) for written in brackets.arguments]
    return MacroHeading(found["name"], parameters, rest[brackets.end :].strip())


def _parse_parameter(written: str) -> MacroParameter:
    name, equals_sign, default = written.partition("=")
    if equals_sign:
        return MacroParameter(name.strip(), default.strip())
    return MacroParameter(name.strip(), None)
