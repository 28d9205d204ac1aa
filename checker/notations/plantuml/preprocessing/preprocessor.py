"""Carrying out the lines that start with `!`: includes, variables, conditions, loops and macros."""

import re
from collections.abc import Iterator

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.files.tree import Tree
from archline.checker.notations.plantuml.arguments import unquoted
from archline.checker.notations.plantuml.preprocessing.bodies import take_body, take_rest_of_json
from archline.checker.notations.plantuml.preprocessing.budget import (
    STEPS_OF_A_REPEAT,
    ExpansionBudget,
)
from archline.checker.notations.plantuml.preprocessing.calls import Calls
from archline.checker.notations.plantuml.preprocessing.conditions import Conditions
from archline.checker.notations.plantuml.preprocessing.directives import (
    Assignment,
    Directive,
    parse_assignment,
    parse_directive,
    parse_macro_heading,
)
from archline.checker.notations.plantuml.preprocessing.expressions import evaluate, value_of
from archline.checker.notations.plantuml.preprocessing.includes import Includes
from archline.checker.notations.plantuml.preprocessing.macros import Macro
from archline.checker.notations.plantuml.preprocessing.values import (
    NoSuchItem,
    Value,
    is_true,
    items_of,
)
from archline.checker.notations.text.sketch import Line, Sketch

MAX_WHILE_ROUNDS = 1000  # PlantUML's own limit
MAX_LOOP_DEPTH = 32

_INCLUDES = ("include", "includeurl", "include_once", "include_many", "includesub")
_DEFINES = ("define", "definelong")
_HARMLESS = frozenset("theme pragma log assert assume dump_memory startsub endsub option".split())
_FOREACH = re.compile(r"(?P<variable>\$?\w++)\s++in\b\s*+(?P<items>.*)")


class Preprocessor:
    """Expands one diagram's lines. What goes wrong is noted in the sketch."""

    def __init__(self, sketch: Sketch, tree: Tree, budget: ExpansionBudget) -> None:
        self._sketch = sketch
        self._budget = budget
        self._includes = Includes(sketch, tree, budget)
        self._calls = Calls(budget, self._includes, self._run_body)
        self._definitions = self._calls.definitions
        self._output: list[Line] = []
        self._place = sketch.place  # of the line being read, or of the call that led to it
        self._loop_depth = 0

    @property
    def libraries(self) -> list[str]:
        """The includes that were named, and are never fetched."""
        return self._includes.libraries

    def run(self, lines: list[Line]) -> list[Line]:
        """The lines with no directive or macro left in them, or none if that cannot be done."""
        try:
            self._read(lines)
        except InvalidInput as error:
            self._sketch.fail(self._place, error.cause, type(error))
            return []
        return self._output

    def _read(self, lines: list[Line]) -> Value | None:
        """Read a file or a body. Returns the value of `!return`, if one is reached."""
        conditions = Conditions(self._holds)
        remaining = iter(lines)
        for line in remaining:
            self._arrive_at(line)
            directive = parse_directive(line)
            if directive and conditions.follow(directive):
                continue
            if not conditions.are_met():
                continue
            try:
                returned = self._read_line(line, directive, remaining)
            except NoSuchItem:
                self._sketch.ignored.append(line)
                continue
            if returned is not None:
                return returned
        for place in conditions.unclosed_places():
            self._sketch.fail(place, "this !if is never closed with !endif")
        return None

    def _read_line(
        self, line: Line, directive: Directive | None, remaining: Iterator[Line]
    ) -> Value | None:
        if directive is None:
            self._put_out(line.text)
        elif directive.keyword == "return":
            return value_of(directive.argument, self._definitions)
        elif directive.keyword in ("foreach", "while"):
            return self._loop(directive, take_body(directive, remaining, self._budget))
        else:
            self._carry_out(directive, remaining)
        return None

    def _arrive_at(self, line: Line) -> None:
        if self._calls.depth == 0:
            self._place = line.place
        self._budget.spend(len(line.text))

    def _run_body(self, macro: Macro) -> Value:
        """What a function returns, or the lines that any other macro puts out."""
        callers_output = self._output
        self._output = []
        try:
            returned = self._read(macro.body)
            if not macro.is_function:
                return "\n".join(line.text for line in self._output)
            return "" if returned is None else returned
        finally:
            self._output = callers_output

    def _put_out(self, text: str) -> None:
        rows = self._definitions.expand(text).split("\n")
        self._budget.spend(0, steps=len(rows) - 1)  # each is a statement to parse
        for row in rows:
            row = row.strip()
            if row:
                self._output.append(Line(row, self._place))

    def _holds(self, branch: Directive) -> bool:
        """Whether a branch's or a loop's condition is true. One that is not understood is not."""
        if branch.keyword == "else":
            return True
        if branch.keyword == "ifdef":
            return self._definitions.is_defined(branch.argument)
        if branch.keyword == "ifndef":
            return not self._definitions.is_defined(branch.argument)
        value = evaluate(branch.argument, self._definitions)
        if value is None:
            self._sketch.ignored.append(branch.line)
            return False
        return is_true(value)

    def _loop(self, loop: Directive, body: list[Line]) -> Value | None:
        """Read the body once for each round. Returns the value of `!return`, if one is reached."""
        if self._loop_depth >= MAX_LOOP_DEPTH:
            raise LimitExceeded(f"loops nest deeper than the limit of {MAX_LOOP_DEPTH}")
        rounds = self._foreach(loop) if loop.keyword == "foreach" else self._while(loop)
        self._loop_depth += 1
        try:
            for _ in rounds:
                returned = self._read(body)
                if returned is not None:
                    return returned
                self._arrive_at(loop.line)
                self._budget.spend(0, steps=STEPS_OF_A_REPEAT)
            return None
        finally:
            self._loop_depth -= 1

    def _foreach(self, loop: Directive) -> Iterator[None]:
        """Yields once for each item, with the loop's variable set to it."""
        heading = _FOREACH.fullmatch(loop.argument)
        items = None
        if heading:
            items = items_of(value_of(heading["items"], self._definitions))
        if heading is None or items is None:
            self._sketch.ignored.append(loop.line)
            return
        self._budget.spend(len(items))
        for item in items:
            # PlantUML makes it global, even inside a macro.
            self._definitions.global_variables[heading["variable"]] = item
            yield

    def _while(self, loop: Directive) -> Iterator[None]:
        """Yields for as long as the loop's condition is true."""
        rounds = 0
        while self._holds(loop):
            rounds += 1
            if rounds > MAX_WHILE_ROUNDS:
                raise LimitExceeded(f"a !while runs past the limit of {MAX_WHILE_ROUNDS:,} rounds")
            yield

    def _carry_out(self, directive: Directive, remaining: Iterator[Line]) -> None:
        assignment = parse_assignment(directive.line.text)
        if assignment:
            self._assign(assignment, remaining)
        elif directive.keyword in _INCLUDES:
            self._include(directive)
        elif directive.keyword in (*_DEFINES, "procedure", "function"):
            self._define(directive, remaining)
        elif directive.keyword == "undef":
            self._definitions.undefine(directive.argument)
        elif directive.keyword not in _HARMLESS:
            self._sketch.ignored.append(directive.line)

    def _assign(self, assignment: Assignment, remaining: Iterator[Line]) -> None:
        expression = take_rest_of_json(assignment, remaining, self._budget)
        if assignment.only_if_unset and self._definitions.variable(assignment.name) is not None:
            return
        value = value_of(expression.rstrip(";"), self._definitions)
        self._definitions.assign(assignment.name, value, assignment.scope)

    def _include(self, directive: Directive) -> None:
        target = unquoted(self._definitions.expand(directive.argument))
        lines = self._includes.enter(directive.keyword, target, directive.line.place)
        if lines is not None:
            self._read(lines)
            self._includes.leave()

    def _define(self, directive: Directive, remaining: Iterator[Line]) -> None:
        heading = parse_macro_heading(directive)
        is_define = directive.keyword in _DEFINES
        is_function = directive.keyword == "function"
        if directive.keyword == "define" or (is_function and heading.inline_body):
            body = [Line(heading.inline_body, directive.line.place)]
        else:
            body = self._take_body(directive, remaining)

        if is_define and heading.parameters is None:
            rows = [self._definitions.expand(line.text) for line in body]
            self._definitions.global_variables[heading.name] = "\n".join(rows)
            if directive.keyword == "define":
                return  # only a `!definelong` may also be called with empty brackets
        macro = Macro(
            parameters=heading.parameters or [],
            body=body,
            is_function=is_function,
            is_unquoted=is_define or directive.is_unquoted,
        )
        self._definitions.add_macro(heading.name, macro)

    def _take_body(self, opening: Directive, remaining: Iterator[Line]) -> list[Line]:
        try:
            return take_body(opening, remaining, self._budget)
        except LimitExceeded:
            raise
        except InvalidInput as error:
            self._sketch.fail(opening.line.place, error.cause)
            return []
