"""Where the paths, packages and names in an R file lead."""

from collections.abc import Iterator
from functools import cache, partial
from posixpath import dirname

from archline.checker.files.paths import joined
from archline.checker.languages.api import Target, WrittenImport
from archline.checker.languages.r.packages import Package, Packages, R, uses_served_by
from archline.checker.languages.r.scripts import Scripts
from archline.checker.languages.support.loading.loads import Load, LoadResolver, eager_first
from archline.checker.languages.support.places import target_at

_NAMES = ("call", "value", "class")

_Definitions = dict[tuple[str, str], str]  # files, by the kind of use and the name


class Resolver(LoadResolver):
    def __init__(self, codebase: R) -> None:
        super().__init__(codebase)
        self._codebase = codebase
        self._packages = Packages(codebase)
        self._scripts = Scripts(codebase, self._packages)
        self._uses_served_by = cache(partial(uses_served_by, codebase))

    def links(self, path: str) -> Iterator[tuple[WrittenImport[Load], Target]]:
        """A file is cited where it is loaded, or else at the first use of one of its names."""
        imports = self._codebase.parsed(path).imports
        sourced = []
        for written in eager_first(imports):
            target = self._loaded(path, written.detail)
            if target:
                yield written, target
                if target.kind == "file" and target.name.endswith((".R", ".r")):
                    sourced.append(target.name)
        loads = [written.detail for written in imports]
        in_scripts = self._scripts_defining(loads, [*sourced, path])
        names = _VisibleNames(self._packages, path, loads, in_scripts)
        for written in eager_first(imports):
            target = names.target_of(written.detail)
            if target:
                yield written, target

    def companions(self, path: str) -> list[str]:
        package = self._packages.around(path)
        if package and package.holds(path):
            return package.files_called_by_r
        return []

    def _scripts_defining(self, loads: list[Load], scripts: list[str]) -> _Definitions:
        """For each name that is used, the last of the scripts that defines it."""
        uses = {(load.kind, load.value) for load in loads}
        definitions = {}
        for script in scripts:
            for use in uses & self._uses_served_by(script):
                definitions[use] = script
        return definitions

    def _loaded(self, path: str, load: Load) -> Target | None:
        if load.kind.startswith("file"):
            return self._scripts.sourced(path, load)
        if load.kind == "box":
            return self._scripts.box_module(path, load)
        if load.kind in ("package", "attached") and not self._packages.named(load.value, path):
            return Target("external", load.value)
        if load.kind == "include":
            package = self._packages.around(path)
            if package and package.holds(path):
                return target_at(self._codebase, joined(dirname(path), load.value), load.value)
        return None


class _VisibleNames:
    """The names that one file can use without defining them, in the order in which R looks."""

    def __init__(
        self, packages: Packages, path: str, loads: list[Load], in_scripts: _Definitions
    ) -> None:
        self._packages = packages
        self._path = path
        self._in_scripts = in_scripts
        self._package = self._package_around(loads)
        environments = [packages.helpers_of(path), self._package or packages.app_of(path)]
        self._environments = list(filter(None, environments))
        attached = [load.value for load in loads if load.kind == "attached"]
        if self._package:
            attached += self._package.namespace.imported_packages
        self._attached = list(filter(None, [packages.named(name, path) for name in attached]))

    def target_of(self, load: Load) -> Target | None:
        if load.kind == "qualified":
            package, _, name = load.value.partition("::")
            return self._taken_from(package, name)
        if load.kind not in _NAMES:
            return None
        if (load.kind, load.value) in self._in_scripts:
            return Target("file", self._in_scripts[load.kind, load.value])
        for environment in self._environments:
            file = environment.file_defining(load.kind, load.value)
            if file:
                return Target("file", file)
        if self._package and load.value in self._package.namespace.imported_names:
            return self._taken_from(self._package.namespace.imported_names[load.value], load.value)
        for attached in reversed(self._attached):
            file = attached.file_defining(load.kind, load.value)
            if file and attached.exports(load.value):
                return Target("file", file)
        return None

    def _package_around(self, loads: list[Load]) -> Package | None:
        """The package all of whose names the file sees, as its own code and its tests do."""
        package = self._packages.around(self._path)
        if package is None or package.holds(self._path):
            return package
        is_test = dirname(self._path) == joined(package.folder, "tests/testthat")
        if is_test or any(load.kind == "own package" for load in loads):
            return package
        return None

    def _taken_from(self, package_name: str, name: str) -> Target | None:
        """A name that no file of a package defines may be its data, or passed on from another."""
        package = self._packages.named(package_name, self._path)
        if package is None:
            return Target("external", package_name)
        file = package.file_defining("value", name)
        if file is None:
            return None
        return Target("file", file)
