"""All that the F# files of a repository declare, and the types of its C# files."""

from collections.abc import Iterable, Iterator
from functools import cache
from posixpath import basename
from typing import NamedTuple

from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.fsharp.declarations import Declaration
from archline.checker.languages.fsharp.outline import IMPLICIT
from archline.checker.languages.fsharp.projects import Project


class Symbol(NamedTuple):
    file: str
    declared: Declaration

    @property
    def full_name(self) -> str:
        return inside(self.declared.container, self.declared.name)


class Catalogue:
    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._symbols: dict[str, dict[str, list[Symbol]]] = {}  # by name, and then by container
        self.namespaces: set[str] = set()
        self._namespaces_by_file: dict[str, set[str]] = {}
        self.namespaces_of = cache(self._find_namespaces)
        self._around_namespaces: dict[str, set[str]] = {}  # by the last part of a name
        self.auto_modules: dict[str, list[Symbol]] = {}  # by container
        self.opened_by_assemblies: list[Symbol] = []
        self._of_csharp: set[Project] = set()
        for path in codebase.paths:
            for declared in self.declared_in(path):
                self._add(Symbol(path, declared))

    def named(self, name: str) -> dict[str, list[Symbol]]:
        """By container."""
        return self._symbols.get(name, {})

    def around_namespaces(self, name: str) -> set[str]:
        """The namespaces that have one of this simple name in them."""
        return self._around_namespaces.get(name, set())

    def namespaces_in(self, files: Iterable[str]) -> set[str]:
        """With each that is around one."""
        return {name for file in files for name in self._namespaces_by_file.get(file, ())}

    def declared_in(self, path: str) -> Iterator[Declaration]:
        """With the file's own name for its module, if it has no header."""
        stem = basename(path).rpartition(".")[0]
        implicit = stem[:1].upper() + stem[1:]
        for declared in self._codebase.declarations(path):
            if declared.name == IMPLICIT and declared.kind == "module":
                container, _, name = implicit.rpartition(".")
                yield declared._replace(kind="namespace", name=container)
                yield declared._replace(container=container, name=name)
            elif declared.container.startswith(IMPLICIT):
                yield declared._replace(container=implicit + declared.container[1:])
            else:
                yield declared

    def add_csharp(self, project: Project) -> None:
        """Only the projects that F# refers to are read."""
        if project in self._of_csharp:
            return
        self._of_csharp.add(project)
        for path in project.files:
            for each in self._codebase.declarations(path):
                container, _, name = each.name.rpartition(".")
                if each.kind == "namespace":
                    self._add(Symbol(path, Declaration("namespace", container, name, 0)))
                elif each.kind == "type":
                    name = name.partition("`")[0]
                    self._add(Symbol(path, Declaration("class", container, name, 0)))

    def _find_namespaces(self, project: Project) -> set[str]:
        return self.namespaces_in(project.files)

    def _add(self, symbol: Symbol) -> None:
        declared = symbol.declared
        if declared.kind == "opened by assembly":
            self.opened_by_assemblies.append(symbol)
            return
        if declared.kind == "namespace":
            self._add_namespace(symbol.full_name, symbol.file)
            return
        if declared.kind == "auto module" and declared.name:  # `module global` would open itself
            self.auto_modules.setdefault(declared.container, []).append(symbol)
        by_container = self._symbols.setdefault(declared.name, {})
        by_container.setdefault(declared.container, []).append(symbol)

    def _add_namespace(self, name: str, file: str) -> None:
        while name:
            self.namespaces.add(name)
            self._namespaces_by_file.setdefault(file, set()).add(name)
            name, _, last = name.rpartition(".")
            self._around_namespaces.setdefault(last, set()).add(name)


def inside(container: str, name: str) -> str:
    if container:
        return f"{container}.{name}"
    return name
