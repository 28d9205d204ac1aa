"""Calls of the diagram's own macros, and of built-in functions."""

from collections.abc import Callable

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.notations.plantuml.arguments import CallArguments, unquoted
from archline.checker.notations.plantuml.preprocessing.budget import ExpansionBudget
from archline.checker.notations.plantuml.preprocessing.expressions import evaluate, value_of
from archline.checker.notations.plantuml.preprocessing.functions import FUNCTIONS
from archline.checker.notations.plantuml.preprocessing.includes import Includes
from archline.checker.notations.plantuml.preprocessing.macros import Definitions, Macro
from archline.checker.notations.plantuml.preprocessing.values import (
    Json,
    Value,
    parse_json,
    text_of,
)

MAX_MACRO_DEPTH = 32

_CALLS_BY_NAME = ("%invoke_procedure", "%call_user_func")


class Calls:
    """Works out calls for its `definitions`.

    `run_body` reads a macro's lines, and returns what the macro stands for.
    """

    def __init__(
        self, budget: ExpansionBudget, includes: Includes, run_body: Callable[[Macro], Value]
    ) -> None:
        self.definitions = Definitions(budget, self._call)
        self.depth = 0
        self._budget = budget
        self._includes = includes
        self._run_body = run_body

    def _call(self, name: str, arguments: list[str]) -> Value | None:
        """The value of a call, or None if nothing of that name takes these arguments."""
        if self.depth >= MAX_MACRO_DEPTH:
            raise LimitExceeded(f"macros nest deeper than the limit of {MAX_MACRO_DEPTH}")
        self.depth += 1
        try:
            self._budget.spend(sum(len(argument) for argument in arguments))
            if name.startswith("%"):
                return self._call_builtin(name, arguments)
            return self._call_macro(name, arguments)
        finally:
            self.depth -= 1

    def _call_builtin(self, name: str, arguments: list[str]) -> Value | None:
        if name in _CALLS_BY_NAME and arguments:
            macro_name = text_of(value_of(arguments[0], self.definitions))
            return self._call_macro(macro_name, arguments[1:])
        values = [value_of(argument, self.definitions) for argument in arguments]
        function = FUNCTIONS.get((name, len(values)))
        if function is None:
            return self._ask_about_diagram(name, values)
        if name != "%size":  # which a loop may ask of much data in each round, at no cost
            self._budget.spend(sum(len(text_of(value)) for value in values))
        try:
            return function(*values)
        except InvalidInput:
            raise
        except ValueError:
            return None

    def _ask_about_diagram(self, name: str, values: list[Value]) -> Value | None:
        """The value of a built-in function that needs the diagram's variables or files."""
        definitions = self.definitions
        texts = [text_of(value) for value in values]
        self._budget.spend(sum(len(text) for text in texts))
        match name, texts:
            case "%variable_exists" | "%function_exists", [wanted]:
                return int(definitions.is_defined(wanted))
            case "%get_variable_value", [variable]:
                value = definitions.variable(variable)
                return "" if value is None else value
            case "%set_variable_value", [variable, _]:
                definitions.global_variables[variable] = values[1]
                return ""
            case "%eval", [expression]:
                return evaluate(expression, definitions)
            case "%dirpath", []:
                return self._includes.folder_of_diagram()
            case "%load_json" | "%loadJSON", [target]:
                return self._includes.load_json(target, default=Json({}))
            case "%load_json" | "%loadJSON", [target, default, *_]:
                return self._includes.load_json(target, default=parse_json(default) or Json({}))
        return None

    def _call_macro(self, name: str, arguments: list[str]) -> Value | None:
        for macro in self.definitions.macros.get(name, {}).values():
            self._budget.spend(len(macro.parameters))
            if macro.accepts(len(arguments)):
                variables = self._parameters(macro, CallArguments(arguments))
                with self.definitions.using_locals(variables):
                    return self._run_body(macro)
        return None

    def _parameters(self, macro: Macro, arguments: CallArguments) -> dict[str, Value]:
        """The value of each of the macro's parameters in this call."""
        variables: dict[str, Value] = {}
        for parameter in macro.parameters:
            written = arguments.take(parameter.name, parameter.default or "")
            if macro.is_unquoted and written != parameter.default:
                variables[parameter.name] = self.definitions.expand(unquoted(written))
            else:
                variables[parameter.name] = value_of(written, self.definitions)
        return variables
