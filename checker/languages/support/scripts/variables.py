"""The values that a script's variables may have at one point of it."""

from collections.abc import Mapping, Sequence

from archline.checker.languages.support.scripts.folding import (
    UNKNOWN,
    WORKING,
    Values,
    absolute,
    either,
    may_be_located,
    outer_variable,
)
from archline.checker.languages.support.scripts.references import Definition

Changes = dict[str, Values]

# The working folder is kept as a variable, under a name that no script can write.
WORKING_FOLDER = "<working>"
PREVIOUS_FOLDER = "<previous>"
_PUSHED = "<pushed>"
_PUSHED_BEFORE = "<pushed before>"
FOLDERS = (WORKING_FOLDER, PREVIOUS_FOLDER, _PUSHED, _PUSHED_BEFORE)


class Variables:
    """Each open block has its own changes, which are merged or dropped at its end.

    `given` has the values that the shell itself sets.
    """

    def __init__(self, given: Mapping[str, str]) -> None:
        self._given = {WORKING_FOLDER: WORKING, **given}
        self._levels: list[Changes] = [{}]

    def get(self, name: str) -> Values:
        for changes in reversed(self._levels):
            if name in changes:
                return changes[name]
        if name in self._given:
            return [self._given[name]]
        if _can_be_inherited(name):
            return [outer_variable(name)]
        return [UNKNOWN]

    def set(self, name: str, values: Values) -> None:
        self._levels[-1][name] = values

    def enter(self) -> None:
        self._levels.append({})

    def leave(self) -> Changes:
        return self._levels.pop()

    def merge(self, branches: Sequence[Changes]) -> None:
        """Go on after one of the branches has run."""
        outcomes: dict[str, list[Values]] = {}
        for changes in branches:
            for name, values in changes.items():
                outcomes.setdefault(name, []).append(values)
        for name, lists in outcomes.items():
            if len(lists) < len(branches):
                lists.append(self.get(name))
            self.set(name, either(value for values in lists for value in values))

    def absolute(self, paths: Values) -> Values:
        return absolute(paths, self.get(WORKING_FOLDER))

    def change_folder(self, paths: Values) -> None:
        folders = self.absolute(paths)
        self.set(PREVIOUS_FOLDER, self.get(WORKING_FOLDER))
        self.set(WORKING_FOLDER, folders)

    def push_folder(self, paths: Values) -> None:
        self.set(_PUSHED_BEFORE, self.get(_PUSHED))
        self.set(_PUSHED, self.get(WORKING_FOLDER))
        self.change_folder(paths)

    def pop_folder(self) -> None:
        self.change_folder(self.get(_PUSHED))
        self.set(_PUSHED, self.get(_PUSHED_BEFORE))
        self.set(_PUSHED_BEFORE, [UNKNOWN])

    def definitions(self) -> list[Definition]:
        """The variables that other scripts can see, and that may hold a place in the repository."""
        definitions = []
        for name, values in self._levels[0].items():
            places = list(filter(may_be_located, values))
            if places and _can_be_inherited(name):
                definitions.append(Definition("variable", name, places))
        return definitions


def _can_be_inherited(name: str) -> bool:
    return name != "_" and name.removeprefix("env:").isidentifier()
