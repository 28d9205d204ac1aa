"""The places in which R files share their names: packages, their tests, and Shiny apps."""

from collections.abc import Iterable
from posixpath import basename, dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined
from archline.checker.languages.api import Codebase
from archline.checker.languages.r.imports import Declaration
from archline.checker.languages.r.manifests import Namespace, parse_description, parse_namespace
from archline.checker.languages.support.loading.loads import Load
from archline.checker.languages.support.loading.module_paths import is_product
from archline.checker.languages.support.manifests import read_manifest
from archline.checker.languages.support.places import Manifests, has_folder, under_each

R = Codebase[Load, Declaration]

_FOLDERS_OF_CODE = ("R", "R/unix", "R/windows")
_FILES_OF_AN_APP = ("app.R", "server.R", "ui.R", "app.r", "server.r", "ui.r")
_HOOKS = (".onAttach", ".onDetach", ".onLoad", ".onUnload")
_KINDS_OF_USE = {"name": ("call", "value"), "data": ("value",), "class": ("class",)}


def uses_served_by(codebase: R, file: str) -> set[tuple[str, str]]:
    """Each name that a file defines, after each kind of use that may mean it."""
    uses = set()
    for kind, name in codebase.declarations(file):
        for kind_of_use in _KINDS_OF_USE[kind]:
            uses.add((kind_of_use, name))
    return uses


class Environment:
    """The names that some files define. They are given in the order in which they are run."""

    def __init__(self, codebase: R, files: Iterable[str]) -> None:
        self._files = list(files)
        self._codebase = codebase

    def file_defining(self, kind_of_use: str, name: str) -> str | None:
        return self._definitions.get((kind_of_use, name))

    @cached_property
    def _definitions(self) -> dict[tuple[str, str], str]:
        definitions = {}
        for file in self._files:
            for use in uses_served_by(self._codebase, file):
                definitions[use] = file  # as in R, the last one holds
        return definitions


class Package(Environment):
    def __init__(self, codebase: R, folder: str, fields: dict[str, str], files: list[str]) -> None:
        collated = [name.strip("'\"") for name in fields.get("Collate", "").split()]
        order = {joined(folder, f"R/{name}"): place for place, name in enumerate(collated)}
        super().__init__(codebase, sorted(files, key=lambda file: order.get(file, -1)))
        self.folder = folder
        self.name = fields["Package"]
        self._own_files = set(files)

    def holds(self, path: str) -> bool:
        return path in self._own_files

    def exports(self, name: str) -> bool:
        return self.namespace.exports is None or name in self.namespace.exports

    @cached_property
    def namespace(self) -> Namespace:
        path = joined(self.folder, "NAMESPACE")
        namespace = None
        if self._codebase.tree.has(path):
            namespace = read_manifest(self._codebase, path, parse_namespace)
        return namespace or Namespace(None, {}, [], set())

    @cached_property
    def files_called_by_r(self) -> list[str]:
        """Those with a method or a hook, which no code need name."""
        files = [self.file_defining("call", name) for name in [*_HOOKS, *self.namespace.methods]]
        return sorted(set(filter(None, files)))


class Packages:
    def __init__(self, codebase: R) -> None:
        self._codebase = codebase
        self._descriptions = Manifests(codebase, "/DESCRIPTION")
        self._files: dict[str, list[str]] = {}  # by folder
        for path in codebase.paths:
            self._files.setdefault(dirname(path), []).append(path)
        # All by folder.
        self._packages: dict[str, Package | None] = {}
        self._helpers: dict[str, Environment] = {}
        self._apps: dict[str, Environment | None] = {}

    def around(self, path: str) -> Package | None:
        folder = self._descriptions.folder_above(path)
        if folder is None:
            return None
        return self._package_in(folder)

    def named(self, name: str, importer: str) -> Package | None:
        """The importer's own package, or the one package of the product that has the name."""
        own = self.around(importer)
        if own and own.name == name:
            return own
        return self._of_the_product.get(name)

    def helpers_of(self, path: str) -> Environment | None:
        """The files that testthat runs before the tests beside them."""
        folder = dirname(path)
        if basename(folder) != "testthat":
            return None
        if folder not in self._helpers:
            starts = tuple(under_each([folder], "helper", "setup"))
            files = [file for file in self._files.get(folder, ()) if file.startswith(starts)]
            self._helpers[folder] = Environment(self._codebase, files)
        return self._helpers[folder]

    def app_of(self, path: str) -> Environment | None:
        """The files that Shiny runs before an app, if the file is a part of one."""
        folder = dirname(path)
        if basename(folder) == "R":
            return self.app_in(dirname(folder))
        if basename(path) in (*_FILES_OF_AN_APP, "global.R"):
            return self.app_in(folder)
        return None

    def app_in(self, folder: str) -> Environment | None:
        if folder not in self._apps:
            self._apps[folder] = self._read_app(folder)
        return self._apps[folder]

    def _read_app(self, folder: str) -> Environment | None:
        has = self._codebase.tree.has
        entries = list(filter(has, under_each([folder], *_FILES_OF_AN_APP)))
        has_two_parts = any(basename(entry).startswith("ui.") for entry in entries)
        if not has_two_parts and not any(map(self._uses_shiny, entries)):
            return None
        files = list(filter(has, [joined(folder, "global.R")]))
        support = self._files.get(joined(folder, "R"), [])
        if all(basename(file).lower() != "_disable_autoload.r" for file in support):
            files += support
        return Environment(self._codebase, files)

    def _uses_shiny(self, path: str) -> bool:
        imports = self._codebase.parsed(path).imports
        return any(written.detail.value.startswith("shiny") for written in imports)

    def _package_in(self, folder: str) -> Package | None:
        if folder not in self._packages:
            self._packages[folder] = self._read_package(folder)
        return self._packages[folder]

    def _read_package(self, folder: str) -> Package | None:
        """Apps and analyses have a `DESCRIPTION` too, which names no package."""
        if not has_folder(self._codebase, joined(folder, "R")):
            return None
        fields = read_manifest(self._codebase, joined(folder, "DESCRIPTION"), parse_description)
        if not fields or not fields.get("Package"):
            return None
        files = []
        for code in under_each([folder], *_FOLDERS_OF_CODE):
            files += self._files.get(code, [])
        return Package(self._codebase, folder, fields, files)

    @cached_property
    def _of_the_product(self) -> dict[str, Package | None]:
        """A name that two packages have leads to neither."""
        packages: dict[str, Package | None] = {}
        for folder in self._descriptions.by_folder:
            if is_product(self._codebase, joined(folder, "R/code.R")):
                package = self._package_in(folder)
                if package:
                    packages[package.name] = None if package.name in packages else package
        return packages
