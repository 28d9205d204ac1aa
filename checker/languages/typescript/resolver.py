"""Where a module name leads, in the order that the TypeScript compiler looks."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from archline.checker.files.paths import beside, folders_above, joined
from archline.checker.languages.api import Link, Mention, Sources
from archline.checker.languages.typescript.entries import exported, mapped
from archline.checker.languages.typescript.files import (
    DECLARATIONS,
    Files,
    best_alias,
    strings,
    table,
)
from archline.checker.languages.typescript.packages import Packages
from archline.checker.languages.typescript.tsconfigs import Tsconfig, Tsconfigs
from archline.checker.languages.typescript.workspaces import Workspaces, split_name

_RELATIVE = re.compile(r"\.\.?(?:/|\Z)")
_QUERY = re.compile(r"(?<=.)[?#].*", re.DOTALL)
_NO_PACKAGE = ("@/", "~/", "#")  # npm allows no such name, so it is an alias


class Request(NamedTuple):
    importer: str
    config: Tsconfig
    typed: bool
    required: bool

    def conditions(self) -> set[str]:
        loader = ["require"] if self.required else ["import", "module"]
        custom = strings(self.config.value("customConditions"))
        bundled = str(self.config.value("moduleResolution")).lower() == "bundler"
        platform = [] if bundled else ["node", "module-sync"]
        return {*platform, *loader, *custom, *["types"] * self.typed}


class Resolver:
    def __init__(self, sources: Sources) -> None:
        self._files = Files(sources)
        self._workspaces = Workspaces(self._files)
        self._tsconfigs = Tsconfigs(self._files, self._workspaces)
        self._packages = Packages(self._files, self._tsconfigs)
        self._at = cache(self._packages.at)

    def resolve(self, path: str, mention: Mention) -> Iterator[Link]:
        required = mention.form == "require" or path.endswith(".cts")
        typed = mention.type_only or path.endswith(tuple(DECLARATIONS))
        request = Request(path, self._tsconfigs.governing(path), typed, required)
        name = mention.name.replace("\\", "/")
        if mention.form == "reference" and not name.startswith("/"):
            name = "./" + name
        link = self._link(name, request)
        # Bundlers allow loaders before the name, and a query after it.
        plain = _QUERY.sub("", name.rpartition("!")[2])
        if link.kind != "file" and plain and plain != name and ":" not in name.partition("/")[0]:
            link = self._link(plain, request)
        yield link if link.kind != "unresolved" else Link("unresolved", mention.name)

    def _link(self, name: str, request: Request) -> Link:
        if _RELATIVE.match(name):
            link = _found(self._relative(name, request), name)
            _, installed, package = name.rpartition("/node_modules/")
            return Link("external", package) if installed and link.kind != "file" else link
        if name.startswith("#") and not self._aliased(name, request):
            return self._private(name, request)
        return self._bare(name, request)

    def _bare(self, name: str, request: Request) -> Link:
        if found := self._aliased(name, request):
            return Link("file", found)
        if name.startswith("/"):  # a development server's root is the package's folder
            return _found(self._from_root(name.lstrip("/"), request), name)
        package, subpath = split_name(name)
        folder = self._workspaces.folder_of(package, request.importer)
        if folder is not None:
            return _found(self._in_package(folder, subpath, request), name)
        return Link("unresolved" if self._is_alias(name, request) else "external", name)

    def _relative(self, name: str, request: Request) -> str | None:
        place = beside(request.importer, name)
        places = [place]
        roots = request.config.places("rootDirs")
        if within := [root for root in roots if root in (place, *folders_above(place))]:
            rest = place.removeprefix(max(within, key=len)).lstrip("/")
            places += [joined(root, rest) for root in roots]
        is_folder = name.rpartition("/")[2] in ("", ".", "..")
        find = self._packages.main if is_folder else self._at
        return next(filter(None, (find(place, request.typed) for place in places)), None)

    def _aliased(self, name: str, request: Request) -> str | None:
        config = request.config
        if fit := best_alias(table(config.value("paths")), name):
            places = config.aliased(*fit)
        else:
            places = [joined(base, name) for base in config.places("baseUrl")]
        return next(filter(None, (self._at(place, request.typed) for place in places)), None)

    def _is_alias(self, name: str, request: Request) -> bool:
        """Whether a name that leads to no file was meant to, and is no installed package."""
        if name.startswith(_NO_PACKAGE):
            return True
        fit = best_alias(table(request.config.value("paths")), name)
        if not fit or fit[0].startswith(("*", "@*")):
            return False
        if any("node_modules" in place.split("/") for place in request.config.aliased(*fit)):
            return False
        return not self._workspaces.is_installed(split_name(name)[0], request.importer)

    def _from_root(self, name: str, request: Request) -> str | None:
        root = next(self._files.above(request.importer, "package.json"), "")
        return self._at(beside(root, name), request.typed) or self._files.first(
            [beside(root, f"public/{name}")]
        )

    def _private(self, name: str, request: Request) -> Link:
        path = next(self._files.above(request.importer, "package.json"), "")
        entries = table(self._files.manifest(path).get("imports"))
        for target in mapped(entries, name, request.conditions()):
            if not target.startswith((".", "/")):
                return self._bare(target, request)
            if found := self._packages.entry(posixpath.dirname(path), [target], request.typed):
                return Link("file", found)
        return Link("unresolved", name)

    def _in_package(self, folder: str, subpath: str, request: Request) -> str | None:
        exports = self._files.manifest(joined(folder, "package.json")).get("exports")
        typed = request.typed
        if exports is None:
            if subpath == ".":
                return self._packages.main(folder, typed)
            found = self._at(joined(folder, subpath), typed)
            return found or self._packages.entry(folder, [subpath], typed)
        targets = exported(exports, subpath, request.conditions())
        found = self._packages.entry(folder, targets, typed)
        if not found and targets and subpath == ".":
            return self._packages.main(folder, typed)
        return found


def _found(path: str | None, name: str) -> Link:
    return Link("file", path) if path else Link("unresolved", name)
