"""The tsconfig or jsconfig that governs a file."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import path_matcher
from archline.checker.files.paths import beside, folders_above, is_outside, joined
from archline.checker.languages.support.manifests import as_list, as_strings, as_table, value_at
from archline.checker.languages.typescript.entries import exported
from archline.checker.languages.typescript.files import Files, folder_and_above, is_named_for_tests
from archline.checker.languages.typescript.names import split_name
from archline.checker.languages.typescript.patterns import Fit, PathsTable
from archline.checker.languages.typescript.workspaces import Workspaces

_OWN_FOLDER = "${configDir}"
_FILE_LISTS = ("files", "include", "exclude")
_GOVERNING_CONFIGS = ("tsconfig.json", "jsconfig.json")
_BUILD_CONFIGS = ("tsconfig.build.json", "tsconfig.lib.json", "tsconfig.json")
_EXTENDS = '"extends"'
# Installs and frameworks write these folders.
_GENERATED = frozenset("node_modules .svelte-kit .nuxt .astro .quasar .wxt .plasmo .umi".split())
_CONDITIONS_OF_EXTENDS = ("require", "types", "node")


class _Option(NamedTuple):
    value: object
    folder: str  # of the file that set it, where a relative path starts


_Options = dict[str, _Option]
_UNSET = _Option(None, "")


class Tsconfig:
    """A config's options, with those that it inherits."""

    def __init__(self, path: str, options: _Options) -> None:
        self.path = path  # which is empty where there is no config
        self._options = options
        self.places = cache(self._find_places)

    def value(self, name: str) -> object:
        return self._options.get(name, _UNSET).value

    def _find_places(self, name: str) -> list[str]:
        """An option's paths, from the repository root."""
        option = self._options.get(name)
        if option is None:
            return []
        return [self._place(option.folder, path) for path in as_strings(option.value)]

    def alias_for(self, name: str) -> Fit | None:
        """The entry of `paths` that applies to an imported name."""
        paths = self.value("paths")
        if isinstance(paths, PathsTable):
            return paths.best_fit(name)
        return None

    def places_of_alias(self, alias: Fit) -> list[str]:
        """Where an entry of `paths` points."""
        option = self._options["paths"]
        bases = self.places("baseUrl") or [option.folder]
        paths = as_strings(value_at(option.value, alias.key))
        return [self._place(bases[0], path.replace("*", alias.star, 1)) for path in paths]

    def includes(self, path: str) -> bool:
        if path in self._listed:
            return True
        if self.value("files") is None and self.value("include") is None:
            included = [posixpath.dirname(self.path)]
        else:
            included = self.places("include")
        return _any_fits(included, path) and not _any_fits(self.places("exclude"), path)

    def may_build(self, path: str) -> bool:
        """Whether it includes a file, or lists one nearby whose imports may lead to it."""
        return self.includes(path) or not self._folders_of_listed.isdisjoint(folders_above(path))

    @cached_property
    def _listed(self) -> set[str]:
        return set(self.places("files"))

    @cached_property
    def _folders_of_listed(self) -> set[str]:
        return set(map(posixpath.dirname, self._listed))

    def _place(self, folder: str, path: str) -> str:
        path = path.replace("\\", "/")
        if path.startswith(_OWN_FOLDER):
            return beside(self.path, "./" + path.removeprefix(_OWN_FOLDER))
        return joined(folder, path)


_NO_CONFIG = Tsconfig("", {})


def _any_fits(patterns: list[str], path: str) -> bool:
    return any(not pattern or path_matcher(pattern)(path) for pattern in patterns)


class Tsconfigs:
    def __init__(self, files: Files, workspaces: Workspaces) -> None:
        self._files = files
        self._workspaces = workspaces
        self._options: dict[str, _Options] = {}  # by path
        self.at = cache(self._read)
        self._references = cache(self._find_references)
        self._with_references = cache(self._read_with_references)
        self._defines_aliases = cache(self._mentions_aliases)
        self.governing = cache(self._find_governing)
        self.others = cache(self._find_others)

    def _find_governing(self, path: str) -> Tsconfig:
        """The nearest config that includes the file, or else simply the nearest."""
        nearest = None
        for config_path in self._files.above(posixpath.dirname(path), *_GOVERNING_CONFIGS):
            for config in self._with_references(config_path):
                if config.includes(path):
                    return config
                nearest = nearest or config
        return nearest or _NO_CONFIG

    def _find_others(self, start: str, is_test: bool) -> list[Tsconfig]:
        """The configs such as tsconfig.app.json that define aliases, at or above a folder.

        A build names such a config in its own settings, so no tsconfig.json need lead to it.
        A tool that is run at the root of a monorepo takes the tsconfig.json there for all files.
        """
        configs = []
        for folder in folder_and_above(start):
            for path in self._others_by_folder.get(folder, ()):
                if (is_test or not is_named_for_tests(path)) and self._defines_aliases(path):
                    configs.append(self._with_references(path)[0])
        return configs

    @cached_property
    def _others_by_folder(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self._files.codebase.tree.paths:
            if "tsconfig" in path and re.search(r"(?:^|/)tsconfig(?:[.-][^/]+)?\.json\Z", path):
                paths.setdefault(posixpath.dirname(path), []).append(path)
        return paths

    def _mentions_aliases(self, path: str) -> bool:
        text = self._files.text(path)
        return '"paths"' in text or '"baseUrl"' in text

    def _read(self, path: str) -> Tsconfig:
        return Tsconfig(path, self._options_of(path))

    def in_folder(self, folder: str) -> Iterator[Tsconfig]:
        """The configs that may build the package there."""
        for name in _BUILD_CONFIGS:
            path = joined(folder, name)
            if path in self._files.paths:
                yield from self._with_references(path)

    def _read_with_references(self, start: str) -> list[Tsconfig]:
        """A config, and all that its `references` lead to."""
        paths = [start]
        seen = {start}
        for path in paths:  # which grows on the way
            for referenced in self._references(path):
                if referenced not in seen:
                    seen.add(referenced)
                    paths.append(referenced)
        return list(map(self.at, paths))

    def _find_references(self, path: str) -> list[str]:
        paths = []
        for reference in as_list(self._files.manifest(path).get("references")):
            for name in as_strings(value_at(reference, "path")):
                place = beside(path, name)
                found = self._files.first([place, joined(place, "tsconfig.json")])
                if found:
                    paths.append(found)
        return paths

    def _options_of(self, start: str) -> _Options:
        """A config's options. This does not recurse, as `extends` may go to any depth."""
        chain = [start]  # each waits for the next
        while start not in self._options:
            path = chain[-1]
            bases = list(self._bases(path))
            if any(base in chain for base in bases):
                self._files.report(path, _EXTENDS, "`extends` leads back to this file")
            unread = [base for base in bases if base not in self._options and base not in chain]
            if unread:
                chain.append(unread[0])
            else:
                self._options[path] = self._merge(path, bases)
                chain.pop()
        return self._options[start]

    def _merge(self, path: str, bases: list[str]) -> _Options:
        options: _Options = {}
        for base in bases:
            options.update(self._options.get(base, {}))
        manifest = self._files.manifest(path)
        folder = posixpath.dirname(path)
        for name, value in as_table(manifest.get("compilerOptions")).items():
            if name == "paths":
                value = PathsTable(as_table(value))  # so that all heirs share its index
            options[name] = _Option(value, folder)
        for name in _FILE_LISTS:
            if name in manifest:
                options[name] = _Option(manifest[name], folder)
        return options

    def _bases(self, path: str) -> Iterator[str]:
        """The configs in the repository that one extends."""
        for name in as_strings(self._files.manifest(path).get("extends")):
            name = name.replace("\\", "/")
            if name.startswith("."):
                places = [beside(path, name)]
            else:
                places = self._places_in_package(name, path)
            candidates = []
            for place in places:
                candidates += [place, f"{place}.json", f"{place}/tsconfig.json"]
            found = self._files.first(candidates)
            if found:
                yield found
            elif places and self._should_be_here(places[0]):
                cause = f"`extends` names {name}, which is not in the repository"
                self._files.report(path, _EXTENDS, cause)

    def _places_in_package(self, name: str, importer: str) -> list[str]:
        package, subpath = split_name(name)
        folder = self._workspaces.folder_of(package, posixpath.dirname(importer))
        if folder is None:
            return []
        manifest = self._files.package_json(folder)
        paths = exported(manifest.get("exports"), subpath, _CONDITIONS_OF_EXTENDS)
        if subpath == ".":
            paths += as_strings(manifest.get("tsconfig"))
            paths.append("tsconfig.json")
        paths.append(subpath)
        return [joined(folder, path) for path in paths]

    def _should_be_here(self, path: str) -> bool:
        if is_outside(path) or self._files.codebase.submodule_holding(path):
            return False
        return _GENERATED.isdisjoint(path.split("/"))
