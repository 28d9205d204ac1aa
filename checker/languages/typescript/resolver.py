"""Where a module name leads, in the order that the TypeScript compiler looks."""

import posixpath
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from archline.checker.files.paths import beside, folders_above, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.support.manifests import as_strings, as_table
from archline.checker.languages.typescript.entries import exported, mapped
from archline.checker.languages.typescript.files import DECLARATION_ENDINGS, Files
from archline.checker.languages.typescript.imports import Form
from archline.checker.languages.typescript.packages import Packages
from archline.checker.languages.typescript.tsconfigs import Tsconfig, Tsconfigs
from archline.checker.languages.typescript.workspaces import Workspaces, split_name

_QUERY = re.compile(r"(?<=.)[?#].*", re.DOTALL)
_NEVER_A_PACKAGE = ("@/", "~/", "#")  # npm allows no such name, so it is an alias


class _Request(NamedTuple):
    """What decides where a name leads, besides the name."""

    importer: str
    config: Tsconfig
    typed: bool
    is_require: bool

    def conditions(self) -> set[str]:
        """Those that hold in the `exports` and `imports` of a package.json."""
        conditions = set(as_strings(self.config.value("customConditions")))
        if self.is_require:
            conditions.add("require")
        else:
            conditions.update(["import", "module"])
        if str(self.config.value("moduleResolution")).lower() != "bundler":
            conditions.update(["node", "module-sync"])
        if self.typed:
            conditions.add("types")
        return conditions


class Resolver:
    def __init__(self, codebase: Codebase[Form, None]) -> None:
        self._files = Files(codebase)
        self._workspaces = Workspaces(self._files)
        self._tsconfigs = Tsconfigs(self._files, self._workspaces)
        self._packages = Packages(self._files, self._tsconfigs)
        self._file_at = cache(self._packages.at)

    def resolve(self, path: str, written: WrittenImport[Form]) -> list[Target]:
        request = _Request(
            importer=path,
            config=self._tsconfigs.governing(path),
            typed=written.type_only or path.endswith(DECLARATION_ENDINGS),
            is_require=written.detail == "require" or path.endswith(".cts"),
        )
        name = written.name.replace("\\", "/")
        if written.detail == "reference" and not name.startswith("/"):
            name = "./" + name
        target = self._target(name, request)
        if target.kind != "file":
            plain = _without_bundler_syntax(name)
            if plain != name:
                target = self._target(plain, request)
        if target.kind == "unresolved":
            return [Target("unresolved", written.name)]
        return [target]

    def _target(self, name: str, request: _Request) -> Target:
        first, _, _ = name.partition("/")
        if first in (".", ".."):
            file = self._relative(name, request)
            _, is_installed, package = name.rpartition("/node_modules/")
            if is_installed and not file:
                return Target("external", package)
            return _file_or_unresolved(file, name)
        if name.startswith("#") and not self._aliased(name, request):
            return self._private(name, request)
        return self._bare(name, request)

    def _bare(self, name: str, request: _Request) -> Target:
        """Where a name leads that is not relative."""
        file = self._aliased(name, request)
        if file:
            return Target("file", file)
        if name.startswith("/"):
            return _file_or_unresolved(self._served(name.lstrip("/"), request), name)
        package, subpath = split_name(name)
        folder = self._workspaces.folder_of(package, request.importer)
        if folder is not None:
            return _file_or_unresolved(self._in_package(folder, subpath, request), name)
        if self._is_alias(name, request):
            return Target("unresolved", name)
        return Target("external", name)

    def _relative(self, name: str, request: _Request) -> str | None:
        places = _with_root_dirs(beside(request.importer, name), request.config)
        can_only_be_folder = posixpath.basename(name) in ("", ".", "..")
        if can_only_be_folder:
            return _first_found(self._packages.main, places, request)
        return _first_found(self._file_at, places, request)

    def _aliased(self, name: str, request: _Request) -> str | None:
        """The file that the tsconfig's `paths` gives, or else its `baseUrl`."""
        config = request.config
        alias = config.alias_for(name)
        if alias:
            places = config.places_of_alias(alias)
        else:
            places = [joined(base, name) for base in config.places("baseUrl")]
        return _first_found(self._file_at, places, request)

    def _is_alias(self, name: str, request: _Request) -> bool:
        """Whether a name that leads to no file was meant to, and is no installed package."""
        if name.startswith(_NEVER_A_PACKAGE):
            return True
        alias = request.config.alias_for(name)
        if not alias or alias.key.startswith(("*", "@*")):
            return False
        for place in request.config.places_of_alias(alias):
            if "node_modules" in place.split("/"):
                return False
        package, _ = split_name(name)
        return not self._workspaces.is_installed(package, request.importer)

    def _served(self, name: str, request: _Request) -> str | None:
        """The file that a development server gives. Its root is the package's folder."""
        manifest = self._nearest_package_json(request)
        file = self._file_at(beside(manifest, name), request.typed)
        return file or self._files.first([beside(manifest, f"public/{name}")])

    def _private(self, name: str, request: _Request) -> Target:
        """Where a `#name` leads, by the `imports` of the importer's package."""
        manifest = self._nearest_package_json(request)
        entries = as_table(self._files.manifest(manifest).get("imports"))
        for entry in mapped(entries, name, request.conditions()):
            if not entry.startswith((".", "/")):
                return self._bare(entry, request)
            file = self._packages.entry(posixpath.dirname(manifest), [entry], request.typed)
            if file:
                return Target("file", file)
        return Target("unresolved", name)

    def _nearest_package_json(self, request: _Request) -> str:
        return next(self._files.above(request.importer, "package.json"), "")

    def _in_package(self, folder: str, subpath: str, request: _Request) -> str | None:
        exports = self._files.package_json(folder).get("exports")
        typed = request.typed
        if exports is None:
            if subpath == ".":
                return self._packages.main(folder, typed)
            file = self._file_at(joined(folder, subpath), typed)
            return file or self._packages.entry(folder, [subpath], typed)
        entries = exported(exports, subpath, request.conditions())
        file = self._packages.entry(folder, entries, typed)
        if not file and entries and subpath == ".":
            return self._packages.main(folder, typed)
        return file


def _without_bundler_syntax(name: str) -> str:
    """A name without the loaders that a bundler allows before it, and the query after it."""
    first, _, _ = name.partition("/")
    if ":" in first:
        return name  # it is a URL, or has a prefix such as `node:`
    _, _, after_loaders = name.rpartition("!")
    return _QUERY.sub("", after_loaders) or name


def _with_root_dirs(place: str, config: Tsconfig) -> list[str]:
    """A path, and then the same path below each of the `rootDirs`, if it is below one."""
    roots = config.places("rootDirs")
    around = [root for root in roots if root == place or root in folders_above(place)]
    if not around:
        return [place]
    rest = place.removeprefix(max(around, key=len)).lstrip("/")
    places = [place]
    for root in roots:
        places.append(joined(root, rest))
    return places


def _first_found(
    find: Callable[[str, bool], str | None], places: list[str], request: _Request
) -> str | None:
    for place in places:
        file = find(place, request.typed)
        if file:
            return file
    return None


def _file_or_unresolved(file: str | None, name: str) -> Target:
    if file:
        return Target("file", file)
    return Target("unresolved", name)
