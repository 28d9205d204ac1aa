"""Lines that start with `!`: includes, variables, conditions and macros."""

import re
from collections.abc import Iterator

from archline.canonical.base.errors import LimitExceeded
from archline.checker.files.tree import Tree
from archline.checker.notations.plantuml.expressions import BUILTINS, evaluate, is_true
from archline.checker.notations.plantuml.includes import Includes
from archline.checker.notations.plantuml.macros import (
    MAX_MACRO_DEPTH,
    Budget,
    Macro,
    Macros,
    sort_arguments,
    split_arguments,
    unquoted,
)
from archline.checker.notations.text.sketch import Line, Sketch

_IS_DIRECTIVE = re.compile(r"!\s*+[$\w]")
_DIRECTIVE = re.compile(r"!\s*+((?:(?:unquoted|final)\s++)*+)((?:end\s++)?\w*+)\s*+(.*)", re.I)
_ASSIGNMENT = re.compile(r"!\s*+(?:(global|local)\s++)?(\$?\w++)\s*+(\??)=\s*+(.*)", re.I)
_NAME = re.compile(r"\$?\w*+")
_INCLUDES = ("include", "includeurl", "include_once", "include_many", "includesub")
_HARMLESS = ("theme", "pragma", "log", "assert", "dump_memory", "startsub", "endsub", "option")


class Preprocessor:
    def __init__(self, sketch: Sketch, tree: Tree, budget: Budget) -> None:
        self._sketch = sketch
        self._budget = budget
        self._macros = Macros(budget, self._call)
        self._includes = Includes(sketch, tree, budget)
        self.libraries = self._includes.libraries
        self._output: list[Line] = []
        self._place = sketch.place  # of the line being read, or of the call that led to it
        self._depth = 0

    def run(self, lines: list[Line]) -> list[Line]:
        try:
            self._read(lines)
        except LimitExceeded as error:
            self._sketch.fail(self._place, error.cause, LimitExceeded)
            return []
        return self._output

    def _read(self, lines: list[Line]) -> str | None:
        """The value of `!return`, if one is reached."""
        # For each open condition: its line, and whether it is "on", "waiting" or "done".
        conditions: list[tuple[Line, str]] = []
        rest = iter(lines)
        for line in rest:
            if not self._depth:
                self._place = line.place
            self._budget.spend(len(line.text))
            active = not conditions or conditions[-1][1] == "on"
            if not _IS_DIRECTIVE.match(line.text):
                if active:
                    rows = self._macros.expand(line.text).split("\n")
                    self._output += [Line(row.strip(), self._place) for row in rows if row.strip()]
                continue
            modifiers, word, argument = _directive(line)
            if word in ("if", "ifdef", "ifndef"):
                conditions.append((line, self._branch(word, argument, line) if active else "done"))
            elif word in ("else", "elseif") and conditions:
                opening, state = conditions.pop()
                state = self._branch(word, argument, line) if state == "waiting" else "done"
                conditions.append((opening, state))
            elif word == "endif" and conditions:
                conditions.pop()
            elif active and word == "return":
                return self._value(argument)
            elif active and not self._assign(line.text, rest):
                self._obey(word, argument, "unquoted" in modifiers, line, rest)
        for opening, _ in conditions:
            self._sketch.fail(opening.place, "this !if is never closed with !endif")
        return None

    def _branch(self, word: str, argument: str, line: Line) -> str:
        if word == "else":
            return "on"
        if word in ("ifdef", "ifndef"):
            return "on" if self._is_defined(argument) == (word == "ifdef") else "waiting"
        value = evaluate(argument, self._macros)
        if value is None:
            self._sketch.ignored.append(line)
        return "on" if value and is_true(value) else "waiting"

    def _is_defined(self, name: str) -> bool:
        return name in self._macros.variables or name in self._macros.callable

    def _value(self, expression: str) -> str:
        value = evaluate(expression, self._macros)
        return self._macros.expand(expression) if value is None else value

    def _assign(self, text: str, rest: Iterator[Line]) -> bool:
        if not (found := _ASSIGNMENT.fullmatch(text)):
            return False
        scope, name, only_if_unset, expression = found.groups("")
        depth = _brackets(expression) if expression.startswith(("{", "[")) else 0
        while depth > 0 and (line := next(rest, None)):  # JSON may span lines
            depth += _brackets(line.text)
        if depth > 0:
            self._sketch.fail(self._place, f"the value of {name} is never closed")
        variables = self._macros.variables
        if not (only_if_unset and name in variables):
            is_global = name in variables.maps[-1] and name not in variables.maps[0]
            is_global = scope.lower() == "global" if scope else is_global
            variables.maps[-1 if is_global else 0][name] = self._value(expression.rstrip(";"))
        return True

    def _obey(
        self, word: str, argument: str, plain: bool, line: Line, rest: Iterator[Line]
    ) -> None:
        if word in _INCLUDES:
            target = unquoted(self._macros.expand(argument))
            if (lines := self._includes.enter(word, target, line.place)) is not None:
                self._read(lines)
                self._includes.open.pop()
        elif word in ("define", "definelong", "procedure", "function"):
            self._define(word, argument, plain, line, rest)
        elif word == "undef":
            self._macros.variables.maps[-1].pop(argument, None)
            self._macros.callable.pop(argument, None)
        elif word not in _HARMLESS:
            self._sketch.ignored.append(line)
            if word in ("foreach", "while"):
                self._body(word, line, rest)

    def _define(self, word: str, text: str, plain: bool, line: Line, rest: Iterator[Line]) -> None:
        at = found.end() if (found := _NAME.match(text)) else 0
        name = text[:at]
        if word != "define":
            at = len(text) - len(text[at:].lstrip())
        signature = split_arguments(text, at) if text.startswith("(", at) else None
        written, at = signature or ([], at)
        inline = text[at:].strip()
        if word == "define" or (word == "function" and inline):
            body = [Line(inline, line.place)]
        else:
            body = self._body(word, line, rest)
        if signature is None and word.startswith("define"):
            value = "\n".join(self._macros.expand(row.text) for row in body)
            self._macros.variables.maps[-1][name] = value
            return
        parts = [parameter.partition("=") for parameter in written]
        parameters = [(key.strip(), value.strip() if sign else None) for key, sign, value in parts]
        kind = word.removesuffix("long")
        macro = Macro(kind, parameters, body, plain or kind == "define")
        self._macros.callable.setdefault(name, {})[len(parameters)] = macro

    def _body(self, word: str, opening: Line, rest: Iterator[Line]) -> list[Line]:
        end = "endfor" if word == "foreach" else f"end{word}"
        body: list[Line] = []
        depth = 1
        for line in rest:
            self._budget.spend(len(line.text))
            inner = _directive(line)[1]
            depth += (inner == word) - (inner == end)
            if depth == 0:
                return body
            body.append(line)
        self._sketch.fail(opening.place, f"this !{word} is never closed with !{end}")
        return []

    def _call(self, name: str, arguments: list[str]) -> str | None:
        if self._depth >= MAX_MACRO_DEPTH:
            raise LimitExceeded(f"macros nest deeper than the limit of {MAX_MACRO_DEPTH}")
        self._depth += 1
        try:
            self._budget.spend(sum(map(len, arguments)))
            if builtin := BUILTINS.get((name, len(arguments))):
                return builtin(*map(self._value, arguments))
            if name in ("%variable_exists", "%function_exists") and arguments:
                return str(int(self._is_defined(self._value(arguments[0]))))
            for macro in self._macros.callable.get(name, {}).values():
                self._budget.spend(len(macro.parameters))
                if macro.takes(len(arguments)):
                    return self._invoke(macro, arguments)
            return None
        finally:
            self._depth -= 1

    def _invoke(self, macro: Macro, arguments: list[str]) -> str:
        positional, named = sort_arguments(arguments)
        given = iter(positional)
        frame = {}
        for name, default in macro.parameters:
            text = named[name] if name in named else next(given, default or "")
            frame[name] = (
                self._macros.expand(unquoted(text)) if macro.unquoted else self._value(text)
            )
        variables, output = self._macros.variables, self._output
        frames, variables.maps = variables.maps, [frame, variables.maps[-1]]
        self._output = []
        try:
            returned = self._read(macro.body)
            if macro.kind == "function":
                return returned or ""
            return "\n".join(line.text for line in self._output)
        finally:
            variables.maps, self._output = frames, output


def _directive(line: Line) -> tuple[str, str, str]:
    """Its modifiers, its word and its argument."""
    found = _DIRECTIVE.fullmatch(line.text)
    return (
        (found[1].lower(), "".join(found[2].lower().split()), found[3]) if found else ("", "", "")
    )


def _brackets(text: str) -> int:
    return text.count("{") + text.count("[") - text.count("}") - text.count("]")
