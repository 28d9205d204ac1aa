"""Where a C# `using`, or a name in code, leads."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.csharp.names import EXTENSION_METHOD, PARTIAL_TYPE, ROOTED, Usage
from archline.checker.languages.csharp.projects import Projects
from archline.checker.languages.support.declared_names import (
    TYPE,
    Binding,
    Declaration,
    DeclaredNames,
    ImportKey,
    nearest,
    nearest_one,
    targets_by_import,
)
from archline.checker.languages.support.dotted_names import first_word, prefixes, qualified

_Import = WrittenImport[Usage]
_PLATFORM = ("System", "Microsoft", "Windows")
_ARITY = re.compile(r"`\d+")


class _Using(NamedTuple):
    """A `using` that is in force."""

    name: str  # fully qualified
    alias: str
    key: ImportKey | None  # None if it is not written in the file that it is in force in


class Resolver:
    def __init__(self, codebase: Codebase[Usage, Declaration]) -> None:
        self._codebase = codebase
        self._declared = DeclaredNames(codebase, _PLATFORM)
        self._projects = Projects(codebase)
        self._namespaces: set[str] = set()  # with those that only hold other namespaces
        for namespace in self._declared.namespaces():
            self._namespaces.update(prefixes(namespace))
        # A file's imports are resolved one after another, so one file is enough to remember.
        self._targets_of_code = lru_cache(maxsize=1)(self._find_targets_of_code)

    def resolve(self, path: str, written: _Import) -> list[Target]:
        usage = written.detail
        targets = self._targets_of_code(path).get(_key(written), [])
        if usage.form == "in code":
            return targets
        name = self._full_name(usage)
        type_name = self._declared.type_in(name)
        if type_name:
            files = self._files_of(type_name, path)
            return [Target("file", file) for file in files if file != path]
        if self._declared.owns(name):
            return targets
        shown_as = _ARITY.sub("", usage.symbol.removeprefix(ROOTED))
        missing = self._declared.missing(name, shown_as)
        if missing.kind == "unresolved" and name in self._namespaces:
            return targets  # it exists, though it holds only other namespaces
        return [*targets, missing]

    def _full_name(self, using: Usage) -> str:
        """What a `using` names. The innermost namespace that holds its first word decides."""
        if using.symbol.startswith(ROOTED):
            return using.symbol.removeprefix(ROOTED)
        for namespace in prefixes(using.namespace):
            if self._has(namespace, first_word(using.symbol)):
                return qualified(namespace, using.symbol)
        return using.symbol

    def _has(self, namespace: str, member: str) -> bool:
        name = qualified(namespace, member)
        return name in self._namespaces or bool(self._declared.files(TYPE, name))

    def _files_of(self, type_name: str | None, importer: str) -> list[str]:
        """The nearest file that declares a type, with its other parts in the same project."""
        type_name = type_name or ""
        file = nearest_one(importer, self._declared.files(TYPE, type_name))
        if file is None:
            return []
        parts = self._declared.files(PARTIAL_TYPE, type_name)
        if file == importer or file not in parts:
            return [file]
        project = self._projects.of(file)
        return [part for part in parts if self._projects.of(part) == project]

    def _find_targets_of_code(self, path: str) -> dict[ImportKey, list[Target]]:
        return targets_by_import(path, self._bindings(path))

    def _bindings(self, path: str) -> Iterator[Binding]:
        usings = self._usings_by_namespace(path)
        for written in self._codebase.parsed(path).imports:
            if written.detail.form == "in code":
                yield from self._bind(path, written, usings)

    def _usings_by_namespace(self, path: str) -> dict[str, list[_Using]]:
        usings: dict[str, list[_Using]] = {"": []}
        for written in self._codebase.parsed(path).imports:
            usage = written.detail
            if usage.form != "in code":
                using = _Using(self._full_name(usage), usage.alias, _key(written))
                usings.setdefault(usage.namespace, []).append(using)
        usings[""] += self._global_usings.get(self._projects.of(path), [])
        return usings

    def _bind(self, path: str, use: _Import, usings: dict[str, list[_Using]]) -> list[Binding]:
        """What a name in code means, from the innermost namespace outwards."""
        symbol = use.detail.symbol
        if symbol.startswith(ROOTED):
            type_name = self._declared.type_in(symbol.removeprefix(ROOTED))
            return self._bindings_to(type_name, path, _key(use))
        for namespace in [*prefixes(use.detail.namespace), ""]:
            bindings = self._look_up(path, use, namespace, usings.get(namespace, ()))
            if bindings is not None:
                return bindings
        return []

    def _look_up(
        self, path: str, use: _Import, namespace: str, usings: Sequence[_Using]
    ) -> list[Binding] | None:
        """What a name means in one namespace, or None if the search goes on outwards."""
        symbol = use.detail.symbol
        head, _, rest = symbol.partition(".")  # a method has no head
        if head and self._has(namespace, head):
            type_name = self._declared.type_in(qualified(namespace, symbol))
            is_implicit = type_name == qualified(namespace, head)
            return self._bindings_to(type_name, path, _key(use), is_implicit=is_implicit)

        for using in usings:
            if using.alias and using.alias == head:
                type_name = self._declared.type_in(qualified(using.name, rest))
                return self._bindings_to(type_name, path, using.key or _key(use))

        bindings = []
        for using in usings:
            if using.alias:
                continue
            if head:
                files = self._files_of(f"{using.name}.{head}", path)
            else:
                files = nearest(path, self._declared.files(EXTENSION_METHOD, using.name + symbol))
            for file in files:
                bindings.append(Binding(file, using.key or _key(use)))
        return bindings or None

    def _bindings_to(
        self, type_name: str | None, path: str, cited: ImportKey, *, is_implicit: bool = False
    ) -> list[Binding]:
        return [Binding(file, cited, is_implicit) for file in self._files_of(type_name, path)]

    @cached_property
    def _global_usings(self) -> dict[str | None, list[_Using]]:
        """Those that hold throughout each project."""
        usings: dict[str | None, list[_Using]] = {}
        for path in self._codebase.paths:
            for written in self._codebase.parsed(path).imports:
                usage = written.detail
                if usage.form == "global using":
                    using = _Using(self._full_name(usage), usage.alias, key=None)
                    usings.setdefault(self._projects.of(path), []).append(using)
        for project, name, alias in self._projects.using_items():
            usings.setdefault(project, []).append(_Using(name, alias, key=None))
        return usings


def _key(written: _Import) -> ImportKey:
    return written.line, written.detail.symbol
