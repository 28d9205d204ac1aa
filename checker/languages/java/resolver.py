"""Where a Java import, or a name in code, leads."""

from collections.abc import Iterator
from functools import lru_cache
from posixpath import dirname
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.java.bases import Bases
from archline.checker.languages.java.names import Usage
from archline.checker.languages.jvm.index import Index
from archline.checker.languages.jvm.kinds import MODULE
from archline.checker.languages.support.names.declared_names import (
    NAMESPACE,
    Binding,
    Declaration,
    ImportKey,
    named_in_folder,
    targets_by_import,
)
from archline.checker.languages.support.names.dotted_names import first_word, qualified

if TYPE_CHECKING:
    from archline.checker.languages.jvm.catalogue import Catalogue

_Import = WrittenImport[Usage]
_IN_CODE = ("type", "expression", "string")


class Resolver:
    def __init__(self, codebase: Codebase[Usage, Declaration]) -> None:
        self._codebase = codebase
        self._index = Index(codebase)
        self._declared = self._index.declared
        # A file's imports are resolved one after another, so one file is enough to remember.
        self._targets_of_code = lru_cache(maxsize=1)(self._find_targets_of_code)

    def resolve(self, path: str, written: _Import) -> list[Target]:
        form = written.detail.form
        if form in _IN_CODE:
            return self._targets_of_code(path).get(_key(written), [])
        if form == "import module":
            if written.name in self._modules:
                return self._targets_of_code(path).get(_key(written), [])
            return [self._index.missing(path, written.name, written.name)]
        name = written.name.removesuffix(".*")
        file = self._file_with(name, path)
        if file == path:
            return []
        if file and not file.endswith(".java"):
            return self._catalogue.targets_for_java(path, name) or [Target("file", file)]
        if file:
            return [Target("file", file)]
        if name != written.name and self._declared.files(NAMESPACE, name):
            targets = self._targets_of_code(path).get(_key(written), [])
            if targets or self._declared.owns(path, name):
                return targets
        return [self._index.missing(path, name, written.name)]

    def companions(self, path: str) -> list[str]:
        """The files of its folder whose types it names, and those that describe its package."""
        folder = dirname(path)
        files = []
        if self._codebase.declarations(path):  # an unreadable file has none
            files = named_in_folder(path, self._bindings(path))
        for outer in folders_above(path):
            files.append(joined(outer, "module-info.java"))
        files.append(joined(folder, "package-info.java"))
        return list(filter(self._codebase.tree.has, files))

    def _file_with(self, name: str, importer: str) -> str | None:
        """The file of the type that a fully qualified name is, or lies inside."""
        type_name = self._declared.type_in(name)
        if not type_name or "." not in type_name:  # a type outside any package has no full name
            return None
        return self._file_of(type_name, importer, or_stranger=True)

    def _file_of(self, type_name: str, importer: str, *, or_stranger: bool) -> str | None:
        if type_name not in self._declared.types:
            return None
        files = self._declared.files_to_try(importer, type_name)
        found = self._declared.in_reach(importer, type_name, files)
        if not found and or_stranger:
            found = self._declared.strangers(importer, type_name, files)
        if not found:
            return None
        return found[0]

    def _find_targets_of_code(self, path: str) -> dict[ImportKey, list[Target]]:
        return targets_by_import(path, self._bindings(path))

    def _bindings(self, path: str) -> Iterator[Binding]:
        parsed = self._codebase.parsed(path)
        package = parsed.declarations[0].name
        on_demand = self._packages_on_demand(path)
        for written in parsed.imports:
            if written.detail.form in _IN_CODE:
                binding = self._bind(path, written, package, on_demand)
                if binding and not self._is_hidden(path, written, binding):
                    for target in self._parts_of(path, written, binding.target):
                        yield binding._replace(target=target)

    def _parts_of(self, path: str, use: _Import, found: Target) -> list[Target]:
        """Several files of Kotlin may make one class, of which the code means some."""
        if found.kind != "file" or not found.name.endswith(".kt"):
            return [found]
        package = self._index.package_of(found.name)
        name = qualified(package, use.name.removeprefix(f"{package}."))
        return self._catalogue.targets_for_java(path, name) or [found]

    def _packages_on_demand(self, path: str) -> list[tuple[str, ImportKey]]:
        """The packages whose types need no import of their own, and the import of each."""
        wildcards = []
        of_modules = []
        for written in self._codebase.parsed(path).imports:
            if written.name.endswith(".*"):
                wildcards.append((written.name.removesuffix(".*"), _key(written)))
            elif written.detail.form == "import module":
                for package in self._exported_by(written.name):
                    of_modules.append((package, _key(written)))
        return wildcards + of_modules

    def _exported_by(self, module: str) -> list[str]:
        packages = []
        queue = [module]
        for name in queue:
            if name in self._modules:
                packages += self._modules[name].members.split()
                queue += [each for each in self._modules[name].extends.split() if each not in queue]
        return packages

    @cached_property
    def _modules(self) -> dict[str, Declaration]:
        return {module.name: module for _, module in self._declared.of_kind(MODULE)}

    def _bind(
        self, path: str, use: _Import, package: str, on_demand: list[tuple[str, ImportKey]]
    ) -> Binding | None:
        """What a name means: a type of the file's package, of a wildcard, or a qualified one."""
        if use.detail.form == "string":
            return self._bind_qualified(path, use)
        head = first_word(use.name)
        file = self._file_of(qualified(package, head), path, or_stranger=False)
        if file:
            return Binding(Target("file", file), _key(use), is_implicit=True)
        for or_stranger in (False, True):
            for imported, key in on_demand:
                name = f"{imported}.{head}"
                file = self._file_of(name, path, or_stranger=or_stranger)
                if file and (len(on_demand) == 1 or self._declared.is_public(name, file)):
                    return Binding(Target("file", file), key)
        if head == use.name:
            return None
        return self._bind_qualified(path, use)

    def _bind_qualified(self, path: str, use: _Import) -> Binding | None:
        file = self._file_with(use.name, path)
        if file:
            return Binding(Target("file", file), _key(use))
        type_name = _qualified_type_in(use)
        if type_name:
            return Binding(self._index.missing(path, type_name, type_name), _key(use))
        return None

    def _is_hidden(self, path: str, use: _Import, binding: Binding) -> bool:
        """Whether the name means a member of another type, and so not the binding."""
        if use.detail.form == "string":
            return False
        if binding.is_implicit and dirname(binding.target.name) == dirname(path):
            return False  # it is no link either way
        return self._bases.hides(path, use.name, use.detail)

    @cached_property
    def _catalogue(self) -> "Catalogue":
        from archline.checker.languages.jvm.catalogue import Catalogue  # Java alone needs none

        return Catalogue(self._index)

    @cached_property
    def _bases(self) -> Bases:
        return Bases(self._codebase, self._declared, self._file_of, self._packages_on_demand)


def _qualified_type_in(use: _Import) -> str | None:
    """The start of a name that is a package and a type, going by the custom of their capitals."""
    if not use.name[:1].islower():
        return None
    words = use.name.split(".")
    for count, word in enumerate(words, 1):
        if word[:1].isupper():
            is_constant = use.detail.form == "expression" and count == 2 and word.isupper()
            if is_constant:  # `limits.MAX`, where `limits` is a field of a library's class
                return None
            return ".".join(words[:count])
    if use.detail.form == "type":
        return use.name
    return None


def _key(written: _Import) -> ImportKey:
    return written.line, written.name
