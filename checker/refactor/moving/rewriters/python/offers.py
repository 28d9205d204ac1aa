"""The names that Python's packages and modules offer to other files."""

import ast
import re
from collections.abc import Collection
from posixpath import basename, dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined
from archline.checker.languages.resolution import Import
from archline.checker.refactor.moving.move import CannotMove
from archline.checker.refactor.moving.rewriters.python.bindings import Binding, Bindings
from archline.checker.refactor.moving.rewriters.python.modules import Modules, full_name, module_in
from archline.checker.refactor.moving.rewriters.python.source import Source


class Offers:
    def __init__(self, modules: Modules) -> None:
        self._modules = modules
        self._move = modules.move
        self._bindings: dict[str, Bindings] = {}  # by path

    def values_of(self, package: str, name: str) -> set[str | None]:
        """What a package's `__init__.py` binds a name to: a module's place, or else None."""
        values: set[str | None] = set()
        for statement, alias in self._names_in(package).get(name, ()):
            place = None
            if statement and alias:
                marker = joined(package, "__init__.py")
                place = self._modules.place_of(marker, full_name(statement, alias))
            values.add(place)
        for statement, _ in self._names_in(package).get("*", ()):
            place = self._place_of_star(joined(package, "__init__.py"), statement)
            if place and place != package and name in self._public_names(place):
                values.add(joined(place, name))
        return values

    def means_other_than_source(self, package: str, name: str) -> bool:
        """Whether the package has such an attribute, and that is not the module which moves."""
        return not self.values_of(package, name) <= {self._modules.source}

    def may_pass_on(self, source: Source, name: str) -> bool:
        """Whether other files may take a name from this one, so that it must stay."""
        if name in source.bindings.exported:
            return True
        for path, imports in self._importers.get(source.path, {}).items():
            taken = {each for found in imports for each in self._move.before.names_taken(found)}
            if taken & {name, "*"} or re.search(rf"\.{name}\b", self._move.text(path)):
                return True
        return False

    def require_no_implicit_use(self, source: Source) -> None:
        """Importing a module makes it an attribute of its package, with no statement to rewrite.

        The package's own file may use that, and `import *` may pass it on.
        """
        moving = self._modules.source
        package, name = dirname(moving), basename(moving)
        if moving == self._modules.destination:
            return
        bindings = source.bindings
        stars = [statement for statement, _ in bindings.top.names.get("*", ())]
        seen = [self._place_of_star(source.path, statement) for statement in stars]
        is_package = source.path == joined(package, "__init__.py")
        is_implicit = (is_package or package in seen) and not self.values_of(package, name)
        cause = f"it uses {name} without importing it; add an import by name first"
        if is_implicit and is_package and name in bindings.exported:
            raise CannotMove.at(source.path, 1, cause)
        for use in bindings.uses:
            is_dotted = bool(stars) and use.words[:2] == [basename(package), name]
            if (is_dotted or (is_implicit and use.words[0] == name)) and not bindings.of(use):
                raise source.refusal(use.nodes[0], cause)

    def _place_of_star(self, path: str, statement: ast.stmt | None) -> str | None:
        assert isinstance(statement, ast.ImportFrom)
        return self._modules.place_of(path, module_in(statement))

    @cached_property
    def _importers(self) -> dict[str, dict[str, list[Import]]]:
        """For each file, the files that import it, each with its imports."""
        importers: dict[str, dict[str, list[Import]]] = {}
        for path in self._move.files_in("python"):
            for found in self._move.before.imports_of(path):
                if found.kind == "file":
                    importers.setdefault(found.target, {}).setdefault(path, []).append(found)
        return importers

    def _public_names(self, place: str) -> Collection[str]:
        """What `import *` takes from a module, less what that takes from others in the same way."""
        bindings = self._bindings_of(f"{place}.py") or self._bindings_of(f"{place}/__init__.py")
        if bindings is None:
            return ()
        return bindings.exported or bindings.top.names

    def _names_in(self, package: str) -> dict[str, list[Binding]]:
        bindings = self._bindings_of(joined(package, "__init__.py"))
        if bindings is None:
            return {}
        return bindings.top.names

    def _bindings_of(self, path: str) -> Bindings | None:
        if path not in self._bindings and self._move.tree.has(path):
            self._bindings[path] = Source(path, self._move.text(path)).bindings
        return self._bindings.get(path)
