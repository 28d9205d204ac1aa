"""Carrying out the lines that start with `!`: includes, variables, conditions and macros."""

from collections.abc import Iterator

from archline.canonical.base.errors import LimitExceeded
from archline.checker.files.tree import Tree
from archline.checker.notations.plantuml.arguments import CallArguments, unquoted
from archline.checker.notations.plantuml.preprocessing.budget import ExpansionBudget
from archline.checker.notations.plantuml.preprocessing.conditions import Conditions
from archline.checker.notations.plantuml.preprocessing.directives import (
    Assignment,
    Directive,
    parse_assignment,
    parse_directive,
    parse_macro_heading,
)
from archline.checker.notations.plantuml.preprocessing.expressions import (
    BUILTINS,
    evaluate,
    is_true,
    truth_value,
)
from archline.checker.notations.plantuml.preprocessing.includes import Includes
from archline.checker.notations.plantuml.preprocessing.macros import Definitions, Macro
from archline.checker.notations.text.sketch import Line, Sketch

MAX_MACRO_DEPTH = 32

_INCLUDES = ("include", "includeurl", "include_once", "include_many", "includesub")
_DEFINES = ("define", "definelong")
_HARMLESS = ("theme", "pragma", "log", "assert", "dump_memory", "startsub", "endsub", "option")
# The directives that have a body, each with the one that ends it.
_END_KEYWORDS = {
    "definelong": "enddefinelong",
    "procedure": "endprocedure",
    "function": "endfunction",
    "foreach": "endfor",
    "while": "endwhile",
}


class Preprocessor:
    """Expands one diagram's lines. What goes wrong is noted in the sketch."""

    def __init__(self, sketch: Sketch, tree: Tree, budget: ExpansionBudget) -> None:
        self._sketch = sketch
        self._budget = budget
        self._definitions = Definitions(budget, self._call)
        self._includes = Includes(sketch, tree, budget)
        self._output: list[Line] = []
        self._place = sketch.place  # of the line being read, or of the call that led to it
        self._call_depth = 0

    @property
    def libraries(self) -> list[str]:
        """The includes that were named, and are never fetched."""
        return self._includes.libraries

    def run(self, lines: list[Line]) -> list[Line]:
        """The lines with no directive or macro left in them, or none if a limit is passed."""
        try:
            self._read(lines)
        except LimitExceeded as error:
            self._sketch.fail(self._place, error.cause, LimitExceeded)
            return []
        return self._output

    def _read(self, lines: list[Line]) -> str | None:
        """Read a file or a macro's body. Returns the value of `!return`, if one is reached."""
        conditions = Conditions(self._holds)
        remaining = iter(lines)
        for line in remaining:
            if self._call_depth == 0:
                self._place = line.place
            self._budget.spend(len(line.text))
            directive = parse_directive(line)
            if directive and conditions.follow(directive):
                continue
            if not conditions.are_met():
                continue
            if directive is None:
                self._put_out(line.text)
            elif directive.keyword == "return":
                return self._value_of(directive.argument)
            else:
                self._carry_out(directive, remaining)
        for place in conditions.unclosed_places():
            self._sketch.fail(place, "this !if is never closed with !endif")
        return None

    def _put_out(self, text: str) -> None:
        for row in self._definitions.expand(text).split("\n"):
            row = row.strip()
            if row:
                self._output.append(Line(row, self._place))

    def _holds(self, branch: Directive) -> bool:
        """Whether a branch's condition is true. One that cannot be worked out is not."""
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

    def _value_of(self, expression: str) -> str:
        """The expression's value. Text that is no expression is only expanded."""
        value = evaluate(expression, self._definitions)
        if value is None:
            return self._definitions.expand(expression)
        return value

    def _carry_out(self, directive: Directive, remaining: Iterator[Line]) -> None:
        assignment = parse_assignment(directive.line.text)
        if assignment:
            self._skip_rest_of_json(assignment, remaining)
            self._assign(assignment)
        elif directive.keyword in _INCLUDES:
            self._include(directive)
        elif directive.keyword in (*_DEFINES, "procedure", "function"):
            self._define(directive, remaining)
        elif directive.keyword == "undef":
            self._definitions.undefine(directive.argument)
        elif directive.keyword in ("foreach", "while"):
            self._sketch.ignored.append(directive.line)
            self._take_body(directive, remaining)
        elif directive.keyword not in _HARMLESS:
            self._sketch.ignored.append(directive.line)

    def _skip_rest_of_json(self, assignment: Assignment, remaining: Iterator[Line]) -> None:
        """Pass over the further lines of a JSON value, which may have any number."""
        if not assignment.expression.startswith(("{", "[")):
            return
        depth = _brackets_left_open(assignment.expression)
        while depth > 0:
            line = next(remaining, None)
            if line is None:
                self._sketch.fail(self._place, f"the value of {assignment.name} is never closed")
                return
            depth += _brackets_left_open(line.text)

    def _assign(self, assignment: Assignment) -> None:
        if assignment.only_if_unset and self._definitions.variable(assignment.name) is not None:
            return
        variables = self._variables_for(assignment)
        variables[assignment.name] = self._value_of(assignment.expression.rstrip(";"))

    def _variables_for(self, assignment: Assignment) -> dict[str, str]:
        """The variables that the assignment changes: the local ones, or the global ones."""
        local_variables = self._definitions.local_variables
        global_variables = self._definitions.global_variables
        if assignment.scope == "global":
            return global_variables
        if assignment.scope or assignment.name in local_variables:
            return local_variables
        if assignment.name in global_variables:
            return global_variables
        return local_variables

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
            return
        macro = Macro(
            parameters=heading.parameters or [],
            body=body,
            is_function=is_function,
            is_unquoted=is_define or directive.is_unquoted,
        )
        self._definitions.add_macro(heading.name, macro)

    def _take_body(self, opening: Directive, remaining: Iterator[Line]) -> list[Line]:
        """The lines up to the directive that ends `opening`."""
        end_keyword = _END_KEYWORDS[opening.keyword]
        body: list[Line] = []
        depth = 1
        for line in remaining:
            self._budget.spend(len(line.text))
            directive = parse_directive(line)
            if directive and directive.keyword == opening.keyword:
                depth += 1
            elif directive and directive.keyword == end_keyword:
                depth -= 1
            if depth == 0:
                return body
            body.append(line)
        cause = f"this !{opening.keyword} is never closed with !{end_keyword}"
        self._sketch.fail(opening.line.place, cause)
        return []

    def _call(self, name: str, arguments: list[str]) -> str | None:
        """The value of a call, or None if nothing of that name takes so many arguments."""
        if self._call_depth >= MAX_MACRO_DEPTH:
            raise LimitExceeded(f"macros nest deeper than the limit of {MAX_MACRO_DEPTH}")
        self._call_depth += 1
        try:
            self._budget.spend(sum(len(argument) for argument in arguments))
            return self._call_builtin_or_macro(name, arguments)
        finally:
            self._call_depth -= 1

    def _call_builtin_or_macro(self, name: str, arguments: list[str]) -> str | None:
        builtin = BUILTINS.get((name, len(arguments)))
        if builtin:
            values = [self._value_of(argument) for argument in arguments]
            return builtin(*values)
        if name in ("%variable_exists", "%function_exists") and arguments:
            return truth_value(self._definitions.is_defined(self._value_of(arguments[0])))
        for macro in self._definitions.macros.get(name, {}).values():
            self._budget.spend(len(macro.parameters))
            if macro.accepts(len(arguments)):
                return self._run_macro(macro, CallArguments(arguments))
        return None

    def _run_macro(self, macro: Macro, arguments: CallArguments) -> str:
        """What a function returns, or the lines that any other macro puts out."""
        variables = {}
        for parameter in macro.parameters:
            written = arguments.take(parameter.name, parameter.default or "")
            if macro.is_unquoted:
                variables[parameter.name] = self._definitions.expand(unquoted(written))
            else:
                variables[parameter.name] = self._value_of(written)

        callers_output = self._output
        self._output = []
        try:
            with self._definitions.using_locals(variables):
                returned = self._read(macro.body)
            if macro.is_function:
                return returned or ""
            return "\n".join(line.text for line in self._output)
        finally:
            self._output = callers_output


def _brackets_left_open(text: str) -> int:
    return text.count("{") + text.count("[") - text.count("}") - text.count("]")
