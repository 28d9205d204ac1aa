"""Folding the words of a shell script."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from archline.checker.languages.bash import expansions
from archline.checker.languages.bash.syntax import Node, Parameter, Part, Word
from archline.checker.languages.support.scripts.folding import (
    ROOT,
    STARTED,
    STARTED_SCRIPT,
    THIS_SCRIPT,
    UNKNOWN,
    Values,
    concatenated,
    either,
)
from archline.checker.languages.support.scripts.variables import WORKING_FOLDER, Variables

_GIVEN = {
    "0": STARTED_SCRIPT,
    "BASH_ARGV0": STARTED_SCRIPT,
    "BASH_SOURCE": THIS_SCRIPT,
    "BATS_TEST_FILENAME": STARTED_SCRIPT,
    "BATS_TEST_DIRNAME": STARTED,
    "GITHUB_WORKSPACE": ROOT,
    "CI_PROJECT_DIR": ROOT,
}


class WordFolder(ABC):
    """Each word is folded exactly once, as a command inside it may run a script."""

    def __init__(self) -> None:
        self.variables = Variables(_GIVEN)

    @abstractmethod
    def run(self, nodes: Sequence[Node]) -> Values:
        """Go through commands, and return what any of them prints."""

    def word_values(self, word: Word) -> Values:
        """The values of a word. For `name=(…)` they are those of the elements."""
        if word.elements is None:
            return self.values(word.parts)
        return either(value for each in word.elements for value in self.fields(each)) or [""]

    def fields(self, word: Word) -> Values:
        """The items that a word gives to a list."""
        [first, *others] = word.parts or [""]
        if isinstance(first, Parameter) and first.subscript in ("@", "*") and not others:
            return self.variables.get(f"{first.name}[@]")
        fields = []
        for value in self.values(word.parts):
            pieces = [value]
            if not word.written.startswith(("'", '"')):
                pieces = value.split()
            for piece in pieces:
                fields += expansions.with_braces_expanded(piece)
        return fields

    def values(self, parts: Sequence[Part]) -> Values:
        if len(parts) == 1 and isinstance(parts[0], str):
            return [parts[0]]
        values = [""]
        for part in parts:
            if isinstance(part, str):
                ends = [part]
            elif isinstance(part, Parameter):
                ends = self._expanded(part)
            else:
                self.variables.enter()
                ends = either(self.run(part.body)) or [UNKNOWN]
                self.variables.leave()
            values = concatenated(values, ends)
        return values

    def _expanded(self, parameter: Parameter) -> Values:
        values = self.variables.get(parameter.name)
        if parameter.name == "PWD":
            values = self.variables.get(WORKING_FOLDER)
        if parameter.subscript not in ("", "0"):
            values = [UNKNOWN]
        if not parameter.operator and not parameter.operand:
            return values
        operands = self.values(parameter.operand)
        values = expansions.with_operator(values, parameter.operator, operands)
        if parameter.operator.endswith("="):
            self.variables.set(parameter.name, values)
        return values
