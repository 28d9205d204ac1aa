"""What a Swift file can see: its own module, and what its imports bring in."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from archline.checker.languages.api import WrittenImport
from archline.checker.languages.swift.facts import Use
from archline.checker.languages.swift.names.index import Found, Index, ModuleIndex
from archline.checker.languages.swift.projects.imported_modules import ImportedModules
from archline.checker.languages.swift.projects.modules import Module


class Opening(NamedTuple):
    """A way in which a module is seen."""

    written: WrittenImport[Use] | None  # the import, if it stands in the file itself
    only: str = ""  # the one name that `import struct A.B` takes
    through: str = ""  # the file whose `@_exported import` passes it on


class View:
    """That of the file `path` when it is built as a part of `module`."""

    def __init__(
        self,
        path: str,
        module: Module,
        imports: Iterable[WrittenImport[Use]],
        modules: ImportedModules,
        index_of: Callable[[Module], ModuleIndex],
    ) -> None:
        self.path = path
        self.module = module
        self.imported_names: set[str] = set()
        self.openings: dict[Module, list[Opening]] = {module: [Opening(None)]}
        self._modules = modules
        self._index_of = index_of
        self._tested: set[Module] = set()
        passed_on = []
        for written in imports:
            self.imported_names.add(written.name.partition(".")[0])
            for each in self._open(module, written.name, Opening(written)):
                passed_on.append((each, written))
        self._open_exports([*passed_on, (module, None)])
        private = Index(index_of(module).private.get(path, ()))
        self._indexes = [private, *map(index_of, self.openings)]

    def declares(self, name: str) -> bool:
        """Whether anything in any of its modules has a name. It is quick, and mostly false."""
        return any(name in index.by_name for index in self._indexes)

    def declared(self, owner: str, name: str) -> list[Found]:
        return list(self._visible(index.by_owner.get((owner, name)) for index in self._indexes))

    def named(self, name: str) -> Iterator[Found]:
        """The declarations of a name, whatever their owners. There may be thousands."""
        return self._visible(index.by_name.get(name) for index in self._indexes)

    def is_extended(self, type_name: str) -> bool:
        return any(self._visible(index.extensions.get(type_name) for index in self._indexes))

    def conformances(self, type_name: str) -> list[Found]:
        """The extensions of a type that adopt a protocol."""
        return list(self._visible(index.conformances.get(type_name) for index in self._indexes))

    def opening_for(self, found: Found) -> Opening:
        """That which brings a declaration in: an import of its very name, or else the first."""
        openings = self.openings[found.module]
        top, _, _ = (found.declaration.owner or found.declaration.name).partition(".")
        for wanted in (top, ""):
            for opening in openings:
                if opening.only == wanted:
                    return opening
        return openings[0]

    def _visible(self, lists: Iterable[list[Found] | None]) -> Iterator[Found]:
        for each in lists:
            if each:
                yield from filter(self._sees, each)

    def _sees(self, found: Found) -> bool:
        declaration = found.declaration
        if found.module is self.module:
            return True
        if declaration.access == "internal" and found.module not in self._tested:
            return False
        if declaration.owner or declaration.kind == "extension":
            return True
        return self.opening_for(found).only in ("", declaration.name)

    def _open(self, importer: Module, name: str, opening: Opening) -> list[Module]:
        """Take in what an import names, and give the modules that are now seen whole."""
        module_name, _, only = name.partition(".")
        written = opening.written
        is_testable = written is not None and written.detail.form == "testable import"
        modules = self._modules.find(importer, module_name, is_testable and not opening.through)
        if not isinstance(modules, list):
            self.imported_names.add(module_name)
            return []
        whole = []
        for module in modules:
            openings = self.openings.setdefault(module, [])
            if is_testable and not opening.through:
                self._tested.add(module)
            if only or all(each.only for each in openings):
                openings.append(opening._replace(only=only))
                if not only:
                    whole.append(module)
        return whole

    def _open_exports(self, waiting: list[tuple[Module, WrittenImport[Use] | None]]) -> None:
        first_files: dict[Module, str] = {}  # where the chain that leads to each starts
        for module, written in waiting:
            for name, file in self._index_of(module).exports:
                through = first_files.get(module, file)
                for each in self._open(module, name, Opening(written, through=through)):
                    first_files[each] = through
                    waiting.append((each, written))
