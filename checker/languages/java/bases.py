"""Which type a Java class extends, and which members its static imports bring in."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Protocol

from archline.checker.languages.api import Codebase
from archline.checker.languages.java.names import Usage
from archline.checker.languages.support.names.declared_names import (
    Declaration,
    DeclaredNames,
    ImportKey,
)
from archline.checker.languages.support.names.dotted_names import first_word, last_word, qualified
from archline.checker.languages.support.names.inheritance import DeclaredType, Inheritance
from archline.checker.languages.support.names.members import NESTED


class FileFinder(Protocol):
    def __call__(self, type_name: str, importer: str, *, or_stranger: bool) -> str | None:
        """The file that an importer means by a top-level type."""


class _SingleImports(NamedTuple):
    """The full names that a file imports, by their last words."""

    types: dict[str, str]
    static: dict[str, list[str]]


class Bases(Inheritance):
    private_members_block = True

    def __init__(
        self,
        codebase: Codebase[Usage, Declaration],
        declared: DeclaredNames,
        file_of: FileFinder,
        packages_on_demand: Callable[[str], list[tuple[str, ImportKey]]],
    ) -> None:
        super().__init__(declared)
        self._codebase = codebase
        self._declared = declared
        self._file_of = file_of
        self._packages_on_demand = cache(packages_on_demand)
        self._imports_of = cache(self._read_imports)

    def hides(self, path: str, name: str, usage: Usage) -> bool:
        """Whether a name starts with a field or a nested type that is inherited or imported."""
        head = first_word(name)
        owners = [DeclaredType(heir, (path,)) for heir in usage.heirs.split()]
        for imported in self._imports_of(path).static.get(head, ()):
            owner = self.existing(self._by_full_name(imported.rpartition(".")[0], path))
            if owner:
                owners.append(owner)
            elif head[:1].isupper():  # by custom it is no method
                return True
        members = [NESTED + head]
        if usage.form == "expression":
            members.append(head)
        return any(self.holder(owner, member) for owner in owners for member in members)

    def look_up(self, file: str, namespace: str, name: str) -> DeclaredType | None:
        head, dot, rest = name.partition(".")
        package = self._package_of(file)
        if self.declares(file, qualified(package, head)):
            return DeclaredType(qualified(package, name), (file,))
        imports = self._imports_of(file)
        if head in imports.types:
            return self._by_full_name(imports.types[head] + dot + rest, file)
        if head in imports.static:
            return self._by_full_name(imports.static[head][0] + dot + rest, file)
        sibling = self._file_of(qualified(package, head), file, or_stranger=False)
        if sibling:
            return DeclaredType(qualified(package, name), (sibling,))
        for imported, _ in self._packages_on_demand(file):
            found = self.existing(self._by_full_name(f"{imported}.{head}", file))
            if found and self._declared.is_public(found.name, found.files[0]):
                return found._replace(name=found.name + dot + rest)
        return self._by_full_name(name, file)

    def shares_internals(self, file: str, other: str) -> bool:
        return self._package_of(file) == self._package_of(other)

    def _package_of(self, file: str) -> str:
        return self._codebase.declarations(file)[0].name

    def _by_full_name(self, name: str, importer: str) -> DeclaredType | None:
        type_name = self._declared.type_in(name)
        if not type_name or "." not in type_name:
            return None
        file = self._file_of(type_name, importer, or_stranger=True)
        if file is None:
            return None
        return DeclaredType(name, (file,))

    def _read_imports(self, file: str) -> _SingleImports:
        imports = _SingleImports({}, {})
        for written in self._codebase.parsed(file).imports:
            if written.detail.form == "import":
                imports.types[last_word(written.name)] = written.name
            elif written.detail.form == "import static":
                imports.static.setdefault(last_word(written.name), []).append(written.name)
        return imports
