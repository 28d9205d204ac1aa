"""Going through PowerShell's statements, to learn what they define, set and call."""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence

from archline.checker.languages.api import Span
from archline.checker.languages.powershell.expressions import (
    VARIABLE,
    WordFolder,
    unscoped,
    variable_name,
)
from archline.checker.languages.powershell.syntax import Group, Stage, Statement, Word
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.scripts.folding import UNKNOWN, Values, either
from archline.checker.languages.support.scripts.variables import FOLDERS

_OPENS_BLOCKS = """if elseif else for while do until try catch finally trap begin process end clean
    dynamicparam data""".split()
_DECLARATION = re.compile(r"(function|filter|class|enum)\s+([\w:.-]*[\w.-])", re.IGNORECASE)
_BASE_CLASS = re.compile(r"[:,]\s*([A-Za-z_]\w*+)(?!\.)")


class StatementWalker(WordFolder, ABC):
    def __init__(self, masked: MaskedText) -> None:
        super().__init__(masked)
        self.declared: dict[str, bool] = {}  # by name: whether other scripts can see it
        self.in_function = False
        self._functions: deque[Sequence[Word]] = deque()

    @abstractmethod
    def stage(self, words: Stage, piped: Values) -> Values:
        """Go through one command or expression of a pipeline, and return what it gives."""

    def walk(self, script: Group) -> None:
        """Functions come last, as they are called after the variables around them are set."""
        self._statements(script.statements)
        self.in_function = True
        while self._functions:
            self.variables.enter()
            self._function(self._functions.popleft())
            self.variables.leave()

    def group(self, group: Group) -> Values:
        if group.bracket == "[":
            self.note_type(group)
            self._without_commands(group)
            return [UNKNOWN]
        if group.bracket == "(":
            return self._statements(group.statements)
        if self.masked.text.startswith("@{", group.start - 1):
            return self._table(group)
        self.variables.enter()
        values = self._statements(group.statements)
        changes = self.variables.leave()
        # Most blocks that change the folder do run, as those of `try` and `BeforeAll`.
        self.variables.merge([{name: changes.pop(name) for name in FOLDERS if name in changes}])
        self.variables.merge([changes, {}])
        return values

    def _statements(self, statements: Sequence[Statement]) -> Values:
        values = []
        for statement in statements:
            if statement[0]:
                values += self._statement(statement)
        return either(values)

    def _statement(self, statement: Statement) -> Values:
        words, *others = statement
        if self.written(words[0]).startswith(":") and len(words) > 1:
            words = words[1:]  # a loop's label
        keyword = self.written(words[0])
        if keyword in ("break", "continue"):
            return []
        if keyword in ("function", "filter", "class", "enum"):
            self._declare(words)
        elif keyword == "param" or self._follows_attributes(words):
            self._function(words)
        elif keyword == "foreach" and len(words) > 1 and words[1].groups:
            return self._loop(words[1].groups[0], words[2:])
        elif keyword == "switch":
            self._switch(words[1:])
        elif keyword in _OPENS_BLOCKS and words[-1].groups:
            return self._blocks(words)
        elif keyword in ("return", "throw", "exit"):
            return self._pipeline([words[1:], *others])
        else:
            return self._assignment_or_pipeline(statement)
        return []

    def _assignment_or_pipeline(self, statement: Statement) -> Values:
        words, *others = statement
        operators = []
        if self.masked.source[words[0].start] in "$[":
            operators = list(map(self.written, words))
        operator = next((each for each in operators if each in ("=", "+=")), None)
        if operator is None:
            return self._pipeline(statement)
        position = len(operators) - 1 - operators[::-1].index(operator)  # as in `$a = $b = c`
        name = self._variable_in(words[:position])
        right = words[position + 1 :]
        values = []
        if right and self.written(right[0]) in ("foreach", "switch", *_OPENS_BLOCKS):
            values = self._statement([right, *others])
        elif right:
            values = self._pipeline([right, *others])
        if operator == "+=" and any("*" in value for value in values):
            values = either([*self.variables.get(name), *values])  # more files for a list
        elif operator == "+=" or "," in operators[:position]:
            values = []
        self.variables.set(name, values or [UNKNOWN])
        return []

    def _variable_in(self, words: Sequence[Word]) -> str:
        """The name in `[string] $name`, or "" if the words end in anything else."""
        for group in _groups_in(words):
            self.group(group)
        if not words:
            return ""
        last = words[-1]
        start = last.groups[-1].end if last.groups else last.start
        variable = VARIABLE.fullmatch(self.masked.source, start, last.end)
        return variable_name(variable) if variable else ""

    def _pipeline(self, stages: Statement) -> Values:
        values: Values = []
        for words in filter(None, stages):
            values = self.stage(words, values) or [UNKNOWN]
        return values

    def _blocks(self, words: Sequence[Word]) -> Values:
        values = []
        for group in _groups_in(words):
            given = self.group(group)
            if group.bracket == "{":
                values += given
        return values

    def _loop(self, head: Group, body: Sequence[Word]) -> Values:
        stages = head.stages()
        if stages:
            name = self._variable_in(stages[0][:1])
            self.variables.set(name, self._pipeline([stages[0][2:], *stages[1:]]) or [UNKNOWN])
        return self._blocks(body)

    def _switch(self, words: Sequence[Word]) -> None:
        for group in _groups_in(words):
            if group.bracket == "{":
                self._without_commands(group)
            else:
                self.group(group)

    def _without_commands(self, group: Group) -> None:
        """Go through brackets in which a bare word is a label or a member, and calls nothing."""
        for words in group.stages():
            for inner in _groups_in(words):
                if inner.bracket == "(" and group.bracket == "[":
                    self._without_commands(inner)
                else:
                    self.group(inner)

    def _table(self, group: Group) -> Values:
        """A table that specifies a module has the module's name as its value."""
        values = [UNKNOWN]
        for words, *others in group.statements:
            if len(words) > 2:
                entry = self._statement([words[2:], *others])
                if self.written(words[0]).strip("'\"") == "modulename":
                    values = entry
        return values

    def _declare(self, words: Stage) -> None:
        found = _DECLARATION.match(self.masked.text, words[0].start)
        if found is None:
            return
        name = unscoped(found[2])
        if found[1].lower() in ("function", "filter"):
            self._functions.append(words[1:])
        else:
            name = f"[{name}"
            for base in _BASE_CLASS.finditer(self.masked.text, found.end(), words[-1].start):
                self.note_name(Span(*base.span(1)), "[")
            for body in words[-1].groups:
                self._without_commands(body)
        self.declared[name] = self.declared.get(name) or not self.in_function

    def _follows_attributes(self, words: Stage) -> bool:
        return self.masked.text[words[0].start] == "[" and "param" in map(self.written, words)

    def _function(self, words: Sequence[Word]) -> None:
        """Go through parameters in round brackets, and any body."""
        for group in _groups_in(words):
            if group.bracket == "(":
                self._parameters(group)
            else:
                self.group(group)

    def _parameters(self, group: Group) -> None:
        words = [word for statement in group.statements for word in statement[0]]
        for parameter in self.split_at_commas(words):
            operators = [*map(self.written, parameter), "="]
            position = operators.index("=")
            default = self.expression(parameter[position + 1 :])
            self.variables.set(self._variable_in(parameter[:position]), either([*default, UNKNOWN]))


def _groups_in(words: Sequence[Word]) -> list[Group]:
    return [group for word in words for group in word.groups]
