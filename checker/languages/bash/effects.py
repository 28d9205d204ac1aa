"""What assignments and built-in commands do to variables, the working folder among them."""

import re
from collections.abc import Sequence

from archline.checker.languages.bash.syntax import Word
from archline.checker.languages.support.scripts.folding import (
    UNKNOWN,
    Values,
    concatenated,
    either,
)
from archline.checker.languages.support.scripts.variables import PREVIOUS_FOLDER, Variables

ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(\+?)=")
_DECLARES_LOCALLY = ("local", "declare", "typeset")
_SETS_TO_UNKNOWN = ("read", "unset", "getopts", "mapfile", "readarray")


class Effects:
    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        self.local_names: set[str] = set()  # of the function that is being read

    def assign(self, word: Word, values: Values, *, is_certain: bool) -> None:
        """`values` are those of the whole word, or else of an array's elements."""
        assignment = ASSIGNMENT.match(word.written)
        if assignment is None:
            return
        name, appends = assignment.groups()
        if word.elements is not None:
            self._variables.set(name, [UNKNOWN])
            name = f"{name}[@]"
            is_certain = is_certain and not appends
        else:
            values = [value.removeprefix(assignment[0]) for value in values]
            if appends:
                values = concatenated(self._variables.get(name), values)
        if not is_certain:
            values = either([*values, *self._variables.get(name)])
        self._variables.set(name, values)

    def apply(
        self, program: str, words: Sequence[Word], arguments: Sequence[Values], after: str
    ) -> None:
        if program in ("cd", "pushd", "popd"):
            self._change_folder(program, arguments)
        elif program in (*_DECLARES_LOCALLY, "export", "readonly"):
            self._declare(program, words, arguments, after)
        elif program in _SETS_TO_UNKNOWN:
            self._forget(words)
        elif program == "printf" and arguments[:1] == [["-v"]]:
            self._forget(words[1:2])

    def _declare(
        self, program: str, words: Sequence[Word], arguments: Sequence[Values], after: str
    ) -> None:
        is_global = any(re.match(r"-\w*g", word.written) for word in words)
        for word, values in zip(words, arguments, strict=True):
            self.assign(word, values, is_certain=not after)
            if program in _DECLARES_LOCALLY and not is_global:
                name = word.written.partition("=")[0]
                self.local_names.update([name, f"{name}[@]"])
                self._forget([word])

    def _forget(self, words: Sequence[Word]) -> None:
        for word in words:
            if word.written.isidentifier():
                self._variables.set(word.written, [UNKNOWN])
                self._variables.set(f"{word.written}[@]", [UNKNOWN])

    def _change_folder(self, program: str, arguments: Sequence[Values]) -> None:
        operands = [values for values in arguments if not values[0].startswith("-")]
        folders = next(iter(operands), ["~"])
        if ["-"] in arguments:
            folders = self._variables.get(PREVIOUS_FOLDER)
        if program == "popd":
            self._variables.pop_folder()
        elif program == "pushd":
            self._variables.push_folder(folders)
        else:
            self._variables.change_folder(folders)
