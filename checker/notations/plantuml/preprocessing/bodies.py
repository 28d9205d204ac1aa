"""The further lines of a directive that has several."""

import re
from collections.abc import Iterator

from archline.canonical.base.errors import InvalidInput
from archline.checker.notations.plantuml.preprocessing.budget import ExpansionBudget
from archline.checker.notations.plantuml.preprocessing.directives import (
    Assignment,
    Directive,
    parse_directive,
)
from archline.checker.notations.text.sketch import Line

# The directives that have a body, each with those that may end it. The usual one is first.
_END_KEYWORDS = {
    "definelong": ("enddefinelong", "endprocedure", "endfunction"),
    "procedure": ("endprocedure", "endfunction", "enddefinelong"),
    "function": ("endfunction", "endprocedure", "enddefinelong"),
    "foreach": ("endfor",),
    "while": ("endwhile",),
}
_JSON_STRING = re.compile(r'"(?>[^"\\]|\\.)*+"?')


def take_body(opening: Directive, remaining: Iterator[Line], budget: ExpansionBudget) -> list[Line]:
    """The lines up to the directive that ends `opening`. Raises `InvalidInput` if none does."""
    end_keywords = _END_KEYWORDS[opening.keyword]
    body: list[Line] = []
    depth = 1
    for line in remaining:
        budget.spend(len(line.text))
        directive = parse_directive(line)
        if directive and directive.keyword == opening.keyword:
            depth += 1
        elif directive and directive.keyword in end_keywords:
            depth -= 1
        if depth == 0:
            return body
        body.append(line)
    raise InvalidInput(f"this !{opening.keyword} is never closed with !{end_keywords[0]}")


def take_rest_of_json(
    assignment: Assignment, remaining: Iterator[Line], budget: ExpansionBudget
) -> str:
    """The assignment's whole expression. Only JSON data may run over several lines."""
    if not assignment.expression.startswith(("{", "[")):
        return assignment.expression
    rows = [assignment.expression]
    depth = _brackets_left_open(assignment.expression)
    while depth > 0:
        line = next(remaining, None)
        if line is None:
            raise InvalidInput(f"the value of {assignment.name} is never closed")
        budget.spend(len(line.text))
        rows.append(line.text)
        depth += _brackets_left_open(line.text)
    return " ".join(rows)


def _brackets_left_open(json_row: str) -> int:
    text = _JSON_STRING.sub("", json_row)
    return text.count("{") + text.count("[") - text.count("}") - text.count("]")
