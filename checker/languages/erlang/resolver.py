"""Where the names in an Erlang file lead."""

from collections.abc import Iterator
from functools import cache

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.beam.modules import (
    MODULE,
    Declaration,
    is_installed,
    module_of_atom,
)
from archline.checker.languages.erlang.headers import Headers
from archline.checker.languages.erlang.modules import ErlangModules
from archline.checker.languages.erlang.references import EXPORTS, MACRO, Reference
from archline.checker.languages.support.citing import WholeFileResolver
from archline.checker.languages.support.name_index import NameIndex

_Written = WrittenImport[Reference]
_INCLUDES = ("include", "include_lib")


class Resolver(WholeFileResolver[Reference]):
    def __init__(self, codebase: Codebase[Reference, Declaration]) -> None:
        self._codebase = codebase
        self._modules = ErlangModules(codebase)
        self._headers = Headers(codebase, self._modules.applications)
        self._sources = set(codebase.paths)
        self._included_by = cache(self._headers_of)
        self._macros_in = cache(self._read_macros)

    def links(self, path: str) -> Iterator[tuple[_Written, Target]]:
        """A type is cited only where nothing that runs leads to its module."""
        imports = self._codebase.parsed(path).imports
        names = {written.name for written in imports if written.detail.kind == "macro"}
        macros = {}
        if names:
            macros = self._macros_seen_by(path, names)
        for written in sorted(imports, key=lambda each: each.type_only):
            if written.detail.kind == "macro":
                targets = [self._module(path, atom) for atom in macros.get(written.name, ())]
            else:
                targets = [self._target(path, written)]
            for target in filter(None, targets):
                yield written, target

    def _target(self, path: str, written: _Written) -> Target | None:
        kind = written.detail.kind
        if kind in _INCLUDES:
            return self._headers.target(path, written.name, is_library=kind == "include_lib")
        if kind == "atom":
            return self._exporter(path, written.name, written.detail.function)
        return self._module(path, written.name)

    def _module(self, path: str, atom: str) -> Target | None:
        module = module_of_atom(atom)
        if module == atom:
            return self._modules.target(path, module)
        files = self._elixir_modules.files(module)
        found = self._modules.applications.choose(path, module, files)
        return found or self._modules.find(path, atom) or Target("external", module)

    def _exporter(self, path: str, atom: str, function: str) -> Target | None:
        """Two atoms name a module and its function only if the repository has just those."""
        found = self._module(path, atom)
        if found is None or found.kind != "file":
            return None
        if atom != module_of_atom(atom):
            return found  # such an atom is never anything else
        if found.name in self._sources:
            for declaration in self._codebase.declarations(found.name):
                if declaration.kind == EXPORTS and function in declaration.values:
                    return found
        return None

    def _macros_seen_by(self, path: str, names: set[str]) -> dict[str, list[str]]:
        """The atoms that each of some macros may stand for, in the file and all its headers."""
        macros: dict[str, list[str]] = {}
        files = [path]
        seen = {path}
        while files:
            file = files.pop()
            defined = self._macros_in(file)
            for name in defined.keys() & names:
                macros.setdefault(name, []).extend(defined[name])
            new = [header for header in self._included_by(file) if header not in seen]
            seen.update(new)
            files += new
        return macros

    def _read_macros(self, path: str) -> dict[str, list[str]]:
        macros: dict[str, list[str]] = {}
        for declaration in self._codebase.declarations(path):
            if declaration.kind == MACRO:
                macros.setdefault(declaration.name, []).extend(declaration.values)
        return macros

    def _headers_of(self, path: str) -> list[str]:
        headers = []
        for written in self._codebase.parsed(path).imports:
            if written.detail.kind in _INCLUDES:
                header = self._target(path, written)
                if header and header.kind == "file" and header.name in self._sources:
                    headers.append(header.name)
        return headers

    @cached_property
    def _elixir_modules(self) -> NameIndex:
        declared = []
        for path in self._codebase.paths_in("elixir"):
            if path.endswith(".ex") and not is_installed(self._codebase, path):
                for declaration in self._codebase.declarations(path):
                    if declaration.kind == MODULE:
                        declared.append((declaration.name, path))
        return NameIndex(self._codebase, declared)
