"""The rocks, plugins and programs of a repository, and the search path of each file."""

from contextlib import suppress
from posixpath import basename, dirname

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import Codebase
from archline.checker.languages.lua.imports import USES_LOVE, Setting
from archline.checker.languages.lua.rockspecs import Rockspec, parse_rockspec
from archline.checker.languages.support.loading.constant_strings import path_of
from archline.checker.languages.support.loading.loads import Load
from archline.checker.languages.support.loading.module_paths import is_product
from archline.checker.languages.support.manifests import read_manifest
from archline.checker.languages.support.places import Manifests, under_each

_FOLDERS_OF_MODULES = ("lua", "src", "lib")
_FOLDERS_OF_ROCKSPECS = ("rockspec", "rockspecs", "rocks")  # beside the sources, not around them
_MAIN = "main.lua"  # LÖVE runs it, and looks for modules beside it


class Projects:
    """A project is a folder with a rockspec, a `lua/` or a LÖVE game, or else the root."""

    def __init__(self, codebase: Codebase[Load, Setting]) -> None:
        self._codebase = codebase
        self._rockspec_paths: dict[str, list[str]] = {}  # by project
        for folder, paths in Manifests(codebase, ".rockspec").by_folder.items():
            if basename(folder) in _FOLDERS_OF_ROCKSPECS:
                folder = dirname(folder)
            self._rockspec_paths.setdefault(folder, []).extend(paths)
        self._rocks: dict[str, Rockspec] = {}  # by project
        self._around: dict[str, list[str]] = {}  # by folder
        self._roots_set: dict[str, list[str]] = {}  # by file

    def around(self, path: str) -> list[str]:
        """The projects that a file lies in, from the nearest. A rock sees nothing outside it."""
        folder = dirname(path)
        if folder not in self._around:
            self._around[folder] = self._projects_above(path)
        return self._around[folder]

    def _projects_above(self, path: str) -> list[str]:
        projects: list[str] = []
        for folder in folders_above(path):
            if folder in self._rockspec_paths:
                return [*projects, folder]
            if not folder or folder in self._plugins or self._is_game(folder):
                projects.append(folder)
        return projects

    def usual_roots(self, path: str, project: str) -> list[str]:
        roots = under_each([project], "", *_FOLDERS_OF_MODULES)
        if project in self._plugins and self.is_in_plugin(path):
            roots.insert(0, joined(project, "lua"))
        return roots

    def is_in_plugin(self, path: str) -> bool:
        """Whether a file is below a `lua/` that Neovim would have on its search path."""
        for folder in folders_above(path):
            if basename(folder) == "lua" and dirname(folder) in self._plugins:
                return True
        return False

    def roots_set_in(self, path: str) -> list[str]:
        """The folders that a file adds to the search path."""
        if path not in self._roots_set:
            self._roots_set[path] = self._find_roots_set_in(path)
        return self._roots_set[path]

    def _find_roots_set_in(self, path: str) -> list[str]:
        roots = []
        for kind, value in self._codebase.declarations(path):
            if kind == "root":
                for working_folder in [*self.around(path), dirname(path)]:
                    roots.append(path_of(value, path, working_folder))
            elif kind == "usual roots":
                roots += self.around(path)
        return list(dict.fromkeys(roots))

    def rock(self, project: str) -> Rockspec:
        """What a project's rockspecs say, with paths from the root of the repository."""
        if project not in self._rocks:
            self._rocks[project] = self._merged_rockspecs(project)
        return self._rocks[project]

    @cached_property
    def published(self) -> dict[str, list[str]]:
        """The files of each module that a rock of the product lists."""
        files: dict[str, list[str]] = {}
        for project in self._rockspec_paths:
            if self._is_product(project):
                for name, paths in self.rock(project).modules.items():
                    files.setdefault(name, []).extend(filter(self._codebase.tree.has, paths))
        return files

    @cached_property
    def roots_of_rocks(self) -> set[str]:
        """Where the rocks of the product that list no modules have them."""
        roots = set()
        for project in self._rockspec_paths:
            if self._is_product(project) and not self.rock(project).modules:
                roots.update(under_each([project], *_FOLDERS_OF_MODULES))
                if not project:
                    roots.add(project)
        return roots

    def _is_product(self, project: str) -> bool:
        return is_product(self._codebase, joined(project, _MAIN))

    def _merged_rockspecs(self, project: str) -> Rockspec:
        """A rock often keeps one for each release. That of its head, if it has one, is today's."""
        paths = self._rockspec_paths.get(project, [])
        of_head = [path for path in paths if "-scm-" in path or "-dev-" in path]
        merged = Rockspec({}, [])
        for path in of_head or paths:
            rockspec = self._read(path)
            if rockspec is None:
                continue
            merged.dependencies.extend(rockspec.dependencies)
            for name, files in rockspec.modules.items():
                if any(self._codebase.tree.has(joined(project, file)) for file in files):
                    merged.modules[name] = under_each([project], *files)
                else:
                    merged.modules.setdefault(name, under_each([project], *files))
        return merged

    def _read(self, path: str) -> Rockspec | None:
        if not self._codebase.is_test(path):
            return read_manifest(self._codebase, path, parse_rockspec)
        with suppress(OSError, InvalidInput):  # a fixture may be broken on purpose
            return parse_rockspec(self._codebase.tree.read(path))
        return None

    def _is_game(self, folder: str) -> bool:
        main = joined(folder, _MAIN)
        if not self._codebase.tree.has(main):
            return False
        has_settings = self._codebase.tree.has(joined(folder, "conf.lua"))
        return has_settings or USES_LOVE in self._codebase.declarations(main)

    @cached_property
    def _plugins(self) -> set[str]:
        """The folders with a `lua/`. One inside another's `lua/` is a part of a module's name."""
        plugins = set()
        for path in self._codebase.paths:
            folder, found, _ = f"/{path}".partition("/lua/")
            if found:
                plugins.add(folder.removeprefix("/"))
        return plugins
