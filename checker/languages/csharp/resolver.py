"""Where a C# `using`, or a name in code, leads."""

from functools import lru_cache

from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.csharp.bases import Bases
from archline.checker.languages.csharp.catalogue import Catalogue
from archline.checker.languages.csharp.lookup import Lookup
from archline.checker.languages.csharp.names import USING_FORMS, Usage
from archline.checker.languages.csharp.symbols import ROOTED
from archline.checker.languages.support.declared_names import (
    NAMESPACE,
    Declaration,
    ImportKey,
    targets_by_import,
)


class Resolver:
    def __init__(self, codebase: Codebase[Usage, Declaration]) -> None:
        self._codebase = codebase
        self._catalogue = Catalogue(codebase)
        self._bases = Bases(self._catalogue)
        self._declared = self._catalogue.declared
        # A file's imports are resolved one after another, so one file is enough to remember.
        self._targets_of_code = lru_cache(maxsize=1)(self._find_targets_of_code)

    def resolve(self, path: str, written: WrittenImport[Usage]) -> list[Target]:
        usage = written.detail
        targets = self._targets_of_code(path).get((written.line, usage.symbol), [])
        if usage.form not in USING_FORMS:
            return targets
        name = self._catalogue.usings.full_name(usage)
        type_name = self._declared.type_in(name)
        if type_name:
            files = self._catalogue.files_of(type_name, path, or_stranger=True)
            if files:
                return [Target("file", file) for file in files if file != path]
        if self._declared.owns(path, name):
            return targets
        missing = self._catalogue.missing(path, name, usage.symbol.removeprefix(ROOTED))
        only_holds_others = not self._declared.files(NAMESPACE, name)
        if missing.kind != "external" and name in self._declared.namespaces and only_holds_others:
            return targets
        return [*targets, missing]

    def _find_targets_of_code(self, path: str) -> dict[ImportKey, list[Target]]:
        imports = list(self._codebase.parsed(path).imports)
        lookup = Lookup(self._catalogue, self._bases, path)
        return targets_by_import(path, lookup.bindings(imports))
