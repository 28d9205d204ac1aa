"""The tsconfig or jsconfig that governs a file."""

import posixpath
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from archline.checker.files.globs import path_matcher
from archline.checker.files.paths import beside, is_outside, joined
from archline.checker.languages.typescript.entries import exported
from archline.checker.languages.typescript.files import Files, strings, table
from archline.checker.languages.typescript.workspaces import Workspaces, split_name

_OWN_FOLDER = "${configDir}"
_FILE_LISTS = ("files", "include", "exclude")
# Each option's value, with the file that set it: a relative path is taken from there.
Options = dict[str, tuple[Any, str]]


class Tsconfig(NamedTuple):
    path: str
    options: Options

    def value(self, option: str) -> Any:
        return self.options.get(option, (None, ""))[0]

    def places(self, option: str) -> list[str]:
        """An option's paths, from the repository root."""
        value, origin = self.options.get(option, (None, ""))
        return [self._place(posixpath.dirname(origin), path) for path in strings(value)]

    def aliased(self, key: str, star: str) -> list[str]:
        """Where one entry of `paths` points."""
        aliases, origin = self.options["paths"]
        base = [*self.places("baseUrl"), posixpath.dirname(origin)][0]
        return [self._place(base, path.replace("*", star, 1)) for path in strings(aliases[key])]

    def includes(self, path: str) -> bool:
        if path in self.places("files"):
            return True
        listed = self.value("files") is not None or self.value("include") is not None
        included = self.places("include") if listed else [posixpath.dirname(self.path)]
        return _any_fits(included, path) and not _any_fits(self.places("exclude"), path)

    def _place(self, folder: str, path: str) -> str:
        path = path.replace("\\", "/")
        if path.startswith(_OWN_FOLDER):
            return beside(self.path, "./" + path.removeprefix(_OWN_FOLDER))
        return joined(folder, path)


def _any_fits(patterns: list[str], path: str) -> bool:
    return any(not pattern or path_matcher(pattern)(path) for pattern in patterns)


class Tsconfigs:
    def __init__(self, files: Files, workspaces: Workspaces) -> None:
        self._files = files
        self._workspaces = workspaces
        self._options: dict[str, Options] = {}
        self._family = cache(self._read_family)
        self.governing = cache(self._governing)

    def _governing(self, path: str) -> Tsconfig:
        """The nearest project that includes the file, or else simply the nearest."""
        nearest = None
        for found in self._files.above(path, "tsconfig.json", "jsconfig.json"):
            family = self._family(found)
            nearest = nearest or family[0]
            for config in family:
                if config.includes(path):
                    return config
        return nearest or Tsconfig("", {})

    def in_folder(self, folder: str) -> Iterator[Tsconfig]:
        """The projects that may build the package there."""
        for name in ("tsconfig.build.json", "tsconfig.lib.json", "tsconfig.json"):
            if (path := joined(folder, name)) in self._files.paths:
                yield from self._family(path)

    def _read_family(self, start: str) -> list[Tsconfig]:
        """A project, and all that its `references` lead to."""
        paths = [start]
        for path in paths:
            references = self._files.manifest(path).get("references")
            for reference in references if isinstance(references, list) else ():
                for name in strings(table(reference).get("path")):
                    place = beside(path, name)
                    found = self._files.first([place, joined(place, "tsconfig.json")])
                    if found and found not in paths:
                        paths.append(found)
        return [Tsconfig(path, self._merged(path)) for path in paths]

    def _merged(self, start: str) -> Options:
        chain = [start]
        while start not in self._options:
            path = chain[-1]
            bases = list(self._bases(path))
            if any(base in chain for base in bases):
                self._complain(path, "`extends` leads back to this file")
            if waiting := [b for b in bases if b not in self._options and b not in chain]:
                chain.append(waiting[0])
                continue
            options: Options = {}
            for base in bases:
                options |= self._options.get(base, {})
            manifest = self._files.manifest(path)
            own = table(manifest.get("compilerOptions"))
            own = own | {name: manifest[name] for name in _FILE_LISTS if name in manifest}
            self._options[chain.pop()] = options | {k: (value, path) for k, value in own.items()}
        return self._options[start]

    def _bases(self, path: str) -> Iterator[str]:
        for name in strings(self._files.manifest(path).get("extends")):
            name = name.replace("\\", "/")
            places = [beside(path, name)] if name.startswith(".") else self._in_package(name, path)
            endings = ("", ".json", "/tsconfig.json")
            if found := self._files.first(p + ending for p in places for ending in endings):
                yield found
            elif places and not is_outside(places[0]) and "node_modules/" not in places[0]:
                self._complain(path, f"`extends` names {name}, which is not in the repository")

    def _in_package(self, name: str, importer: str) -> list[str]:
        package, subpath = split_name(name)
        folder = self._workspaces.folder_of(package, importer)
        if folder is None:
            return []
        manifest = self._files.manifest(joined(folder, "package.json"))
        targets = exported(manifest.get("exports"), subpath, {"require", "types", "node"})
        if subpath == ".":
            targets += [*strings(manifest.get("tsconfig")), "tsconfig.json"]
        return [joined(folder, target) for target in [*targets, subpath]]

    def _complain(self, path: str, cause: str) -> None:
        before = (self._files.text(path) or "").partition('"extends"')[0]
        self._files.complain(path, before.count("\n") + 1, cause)
