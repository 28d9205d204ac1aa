"""Where a Java import, or a name in code, leads."""

from collections.abc import Iterator
from functools import lru_cache

from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.java.names import Form
from archline.checker.languages.support.declared_names import (
    TYPE,
    Binding,
    Declaration,
    DeclaredNames,
    ImportKey,
    nearest_one,
    targets_by_import,
)
from archline.checker.languages.support.dotted_names import first_word, qualified

_Import = WrittenImport[Form]
_PLATFORM = ("java", "javax", "jakarta")


class Resolver:
    def __init__(self, codebase: Codebase[Form, Declaration]) -> None:
        self._codebase = codebase
        self._declared = DeclaredNames(codebase, _PLATFORM)
        # A file's imports are resolved one after another, so one file is enough to remember.
        self._targets_of_code = lru_cache(maxsize=1)(self._find_targets_of_code)

    def resolve(self, path: str, written: _Import) -> list[Target]:
        if written.detail == "in code":
            return self._targets_of_code(path).get(_key(written), [])
        name = written.name.removesuffix(".*")
        type_name = self._declared.type_in(name)
        if type_name and "." in type_name:  # a type outside any package cannot be imported
            file = self._file_of(type_name, path)
            if file and file != path:
                return [Target("file", file)]
            return []
        targets = self._targets_of_code(path).get(_key(written), [])
        if targets or self._declared.owns(name):
            return targets
        return [self._declared.missing(name, written.name)]

    def _file_of(self, type_name: str, importer: str) -> str | None:
        return nearest_one(importer, self._declared.files(TYPE, type_name))

    def _find_targets_of_code(self, path: str) -> dict[ImportKey, list[Target]]:
        return targets_by_import(path, self._bindings(path))

    def _bindings(self, path: str) -> Iterator[Binding]:
        parsed = self._codebase.parsed(path)
        package = parsed.declarations[0].name
        wildcards = [written for written in parsed.imports if written.name.endswith(".*")]
        for written in parsed.imports:
            if written.detail == "in code":
                binding = self._bind(path, written, package, wildcards)
                if binding:
                    yield binding

    def _bind(
        self, path: str, use: _Import, package: str, wildcards: list[_Import]
    ) -> Binding | None:
        """What a name means: a type of the file's package, of a wildcard, or a qualified one."""
        head = first_word(use.name)
        file = self._file_of(qualified(package, head), path)
        if file:
            return Binding(file, _key(use), is_implicit=True)
        for wildcard in wildcards:
            file = self._file_of(wildcard.name.removesuffix("*") + head, path)
            if file:
                return Binding(file, _key(wildcard))
        type_name = self._declared.type_in(use.name)
        if type_name and type_name != head:
            file = self._file_of(type_name, path)
            if file:
                return Binding(file, _key(use))
        return None


def _key(written: _Import) -> ImportKey:
    return written.line, written.name
