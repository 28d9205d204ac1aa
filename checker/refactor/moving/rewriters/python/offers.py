"""The names that Python's packages and modules offer to other files."""

from posixpath import basename, dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined
from archline.checker.refactor.moving.move import CannotMove
from archline.checker.refactor.moving.rewriters.python.bindings import Binding
from archline.checker.refactor.moving.rewriters.python.modules import Modules, full_name
from archline.checker.refactor.moving.rewriters.python.source import Source


class Offers:
    def __init__(self, modules: Modules) -> None:
        self._modules = modules
        self._move = modules.move
        self._by_package: dict[str, dict[str, list[Binding]]] = {}

    def values_of(self, package: str, name: str) -> set[str | None]:
        """What a package's `__init__.py` binds a name to: a module's place, or else None."""
        values: set[str | None] = set()
        for statement, alias in self._names_in(package).get(name, ()):
            place = None
            if statement and alias:
                marker = joined(package, "__init__.py")
                place = self._modules.place_of(marker, full_name(statement, alias))
            values.add(place)
        return values

    def means_other_than_source(self, package: str, name: str) -> bool:
        """Whether the package has such an attribute, and that is not the module which moves."""
        return not self.values_of(package, name) <= {self._modules.source}

    def may_pass_on(self, source: Source, name: str) -> bool:
        """Whether other files may take a name from this one, so that it must stay."""
        if name in source.bindings.exported:
            return True
        return bool({(source.path, name), (source.path, "*")} & self._taken)

    def require_no_implicit_use(self, source: Source) -> None:
        """Importing a module makes it an attribute of its package, with no statement to rewrite."""
        moving = self._modules.source
        name = basename(moving)
        is_package = source.path == joined(dirname(moving), "__init__.py")
        if not is_package or moving == self._modules.destination:
            return
        bindings = source.bindings
        is_used = any(use.words[0] == name and not bindings.of(use) for use in bindings.uses)
        if name not in bindings.top.names and (is_used or name in bindings.exported):
            cause = f"it uses {name} without importing it; add `from . import {name}` first"
            raise CannotMove.at(source.path, 1, cause)

    @cached_property
    def _taken(self) -> set[tuple[str, str]]:
        """Each file with each name that an import takes from it."""
        scanner = self._move.before
        taken: set[tuple[str, str]] = set()
        for path in self._move.files_in("python"):
            for found in scanner.imports_of(path):
                if found.kind == "file":
                    taken.update((found.target, name) for name in scanner.names_taken(found))
        return taken

    def _names_in(self, package: str) -> dict[str, list[Binding]]:
        if package not in self._by_package:
            self._by_package[package] = {}
            path = joined(package, "__init__.py")
            if self._move.tree.has(path):
                self._by_package[package] = Source(path, self._move.text(path)).bindings.top.names
        return self._by_package[package]
