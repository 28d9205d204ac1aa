"""The aliases that a `use` brings, and those that a template has from its module."""

from collections.abc import Mapping
from functools import cache

from archline.checker.languages.api import Codebase
from archline.checker.languages.beam.modules import Declaration
from archline.checker.languages.elixir.modules import Modules
from archline.checker.languages.elixir.references import ALIAS, UNQUOTE, USE, Reference, owner_in

Aliases = Mapping[str, str]  # full names by short ones

_Place = tuple[str, str]  # a file, and an owner in it


def expanded(name: str, aliases: Aliases) -> str:
    first, dot, rest = name.partition(".")
    return aliases.get(first, first) + dot + rest


class InjectedAliases:
    def __init__(self, codebase: Codebase[Reference, Declaration], modules: Modules) -> None:
        self._codebase = codebase
        self._modules = modules
        self._by_owner = cache(self._declarations_by_owner)
        self._collected = cache(self._collect)

    def of_use(self, importer: str, module: str, argument: str) -> Aliases:
        return self._collected(*self._places_run_by(importer, module, argument))

    def of_module(self, path: str, module: str) -> Aliases:
        return self._collected((path, module))

    def _places_run_by(self, importer: str, module: str, argument: str) -> list[_Place]:
        """`use Web, :view` runs `__using__`, which by Phoenix's custom calls `view`."""
        found = self._modules.find(importer, module)
        if found is None or found.kind != "file" or not found.name.endswith((".ex", ".exs")):
            return []
        return [(found.name, owner_in(module, function)) for function in ("__using__", argument)]

    def _collect(self, *places: _Place) -> Aliases:
        """In the order in which the compiler meets them, so that the last of a name holds."""
        aliases: dict[str, str] = {}
        seen: set[_Place] = set()
        waiting: list[tuple[str, Declaration]] = []  # the next one last

        def take_in(new_places: list[_Place]) -> None:
            for path, owner in reversed(new_places):
                if (path, owner) not in seen:
                    seen.add((path, owner))
                    declarations = self._by_owner(path).get(owner, [])
                    waiting.extend((path, each) for each in reversed(declarations))

        take_in(list(places))
        while waiting:
            path, (kind, _, values) = waiting.pop()
            if kind == ALIAS:
                aliases[values[0]] = values[1]
            elif kind == USE:
                take_in(self._places_run_by(path, values[0], values[1]))
            else:
                take_in([(path, values[0])])
        return aliases

    def _declarations_by_owner(self, path: str) -> dict[str, list[Declaration]]:
        by_owner: dict[str, list[Declaration]] = {}
        for declaration in self._codebase.declarations(path):
            if declaration.kind in (ALIAS, USE, UNQUOTE):
                by_owner.setdefault(declaration.name, []).append(declaration)
        return by_owner
