"""Where a C# `using`, or a name in code, leads."""

from functools import lru_cache

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.csharp.bases import Bases
from archline.checker.languages.csharp.catalogue import Catalogue
from archline.checker.languages.csharp.declarations import PARTIAL_TYPE
from archline.checker.languages.csharp.lookup import Lookup
from archline.checker.languages.csharp.names import USING_FORMS, Usage
from archline.checker.languages.csharp.symbols import ROOTED
from archline.checker.languages.support.names.declared_names import (
    NAMESPACE,
    TYPE,
    Declaration,
    ImportKey,
    named_in_folder,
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

    def companions(self, path: str) -> list[str]:
        """Its folder's files that it names, its types' other parts, and its `global using`s."""
        parsed = self._codebase.parsed(path)
        lookup = Lookup(self._catalogue, self._bases, path)
        files = named_in_folder(path, lookup.bindings(list(parsed.imports)))
        for declaration in parsed.declarations:
            if declaration.kind == PARTIAL_TYPE:
                files += self._catalogue.parts_of(declaration.name, path, path)
        for file in self._only_global_usings:
            if self._catalogue.are_in_one_project(file, path):
                files.append(file)
        return files

    @cached_property
    def _only_global_usings(self) -> list[str]:
        """The files with a `global using` and no type, which therefore nothing can name."""
        files = []
        for path in self._codebase.paths:
            parsed = self._codebase.parsed(path)
            has_type = any(declaration.kind == TYPE for declaration in parsed.declarations)
            forms = {written.detail.form for written in parsed.imports}
            if forms == {"global using"} and not has_type:
                files.append(path)
        return files

    def _find_targets_of_code(self, path: str) -> dict[ImportKey, list[Target]]:
        imports = list(self._codebase.parsed(path).imports)
        lookup = Lookup(self._catalogue, self._bases, path)
        return targets_by_import(path, lookup.bindings(imports))
