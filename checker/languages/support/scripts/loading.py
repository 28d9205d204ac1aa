"""Which scripts load which, and so share their variables and functions."""

from collections.abc import Callable, Iterable, Sequence

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.support.scripts.folding import ROOT, leading_variable
from archline.checker.languages.support.scripts.locating import place_of
from archline.checker.languages.support.scripts.references import Scripts

# These keep the time in step with the input where scripts load one another in long chains.
_MOST_STEPS = 8
_LONGEST_CHAIN_OF_VARIABLES = 4

_Neighbours = Callable[[str], Sequence[str]]


def _reached(starts: Iterable[str], neighbours: _Neighbours) -> set[str]:
    """The starts, and what a few steps lead to from them."""
    reached = set(starts)
    last = list(reached)
    for _ in range(_MOST_STEPS):
        following: set[str] = set()
        for script in last:
            following.update(neighbours(script))
        last = list(following - reached)
        reached.update(last)
    return reached


class Loading:
    """`loads` gives the scripts that one loads, and `scripts` lists all that there are."""

    def __init__(self, codebase: Scripts, loads: _Neighbours, scripts: Sequence[str]) -> None:
        self._codebase = codebase
        self._loads = loads
        self._scripts = scripts
        # All by script.
        self._direct: dict[str, Sequence[str]] = {}
        self._below: dict[str, set[str]] = {}
        self._above: dict[str, set[str]] = {}

    def directly_loaded_by(self, script: str) -> Sequence[str]:
        if script not in self._direct:
            self._direct[script] = self._loads(script)
        return self._direct[script]

    def loaded_by(self, script: str) -> set[str]:
        """The script, and all that it loads, itself or through others."""
        if script not in self._below:
            self._below[script] = _reached([script], self.directly_loaded_by)
        return self._below[script]

    def loaders_of(self, script: str) -> set[str]:
        """The scripts that load it, themselves or through others. Tests count only for a test."""
        if script not in self._above:
            loaders = _reached([script], lambda each: self._loaders.get(each, ())) - {script}
            if not self._codebase.is_test(script):
                loaders = {each for each in loaders if not self._codebase.is_test(each)}
            self._above[script] = loaders
        return self._above[script]

    def is_loaded(self, script: str) -> bool:
        return script in self._loaders

    def loaded_with(self, script: str, candidates: Iterable[str]) -> list[str]:
        """Those of the candidates that load the script, or that one of its loaders loads too."""
        loaders = self.loaders_of(script)
        found = []
        for candidate in candidates:
            if candidate in loaders or not loaders.isdisjoint(self.loaders_of(candidate)):
                found.append(candidate)
        return found

    @cached_property
    def _loaders(self) -> dict[str, list[str]]:
        loaders: dict[str, list[str]] = {}
        for script in self._scripts:
            for loaded in self.directly_loaded_by(script):
                loaders.setdefault(loaded, []).append(script)
        return loaders


class OuterVariables:
    """The places that scripts take from variables which other scripts set."""

    def __init__(self, codebase: Scripts, loading: Loading, scripts: Sequence[str]) -> None:
        self._codebase = codebase
        self._loading = loading
        self._scripts = scripts
        self._places: dict[tuple[str, str], str | None] = {}  # by script and name
        self._agreed: dict[tuple[str, bool], str | None] = {}  # by name, and whether a test asks

    def filled_in(self, script: str, value: str, depth: int = 0) -> str:
        """The value, with its leading variable replaced if that can only be one place."""
        name, rest = leading_variable(value)
        if name not in self._setters or depth == _LONGEST_CHAIN_OF_VARIABLES:
            return value
        if (script, name) not in self._places:
            self._places[script, name] = None  # as it may be defined by itself
            self._places[script, name] = self._place(script, name, depth + 1)
        place = self._places[script, name]
        if place is None:
            return value
        return f"{ROOT}/{place}{rest}"

    def _place(self, script: str, name: str, depth: int) -> str | None:
        setters = self._setters[name]
        loading = self._loading
        near = setters.keys() & loading.loaded_by(script)
        if not near:
            around = set(loading.loaders_of(script))
            for loader in loading.loaders_of(script):
                around.update(loading.directly_loaded_by(loader))
            near = setters.keys() & around
        if near:
            return self._only_place(name, sorted(near), depth)
        # A framework loads its parts by computed names, and tells them all where its root is.
        is_test = self._codebase.is_test
        key = (name, is_test(script))
        if key not in self._agreed:
            others = [each for each in setters if not is_test(each)]
            if is_test(script) and not others:
                others = list(setters)
            self._agreed[key] = self._only_place(name, others, depth)
        if self._agreed[key] in folders_above(script):
            return self._agreed[key]
        return None

    def _only_place(self, name: str, setters: Iterable[str], depth: int) -> str | None:
        places = set()
        for setter in setters:
            for value in self._setters[name][setter]:
                if leading_variable(value)[0] != name:
                    places.add(place_of(setter, self.filled_in(setter, value, depth)))
        known = [joined("", place) for place in places if place is not None]
        if len(known) == 1:
            return known[0]
        return None

    @cached_property
    def _setters(self) -> dict[str, dict[str, list[str]]]:
        """The values of each variable, by the script that sets it."""
        setters: dict[str, dict[str, list[str]]] = {}
        for script in self._scripts:
            for definition in self._codebase.declarations(script):
                if definition.kind == "variable":
                    setters.setdefault(definition.name, {})[script] = definition.values
        return setters
