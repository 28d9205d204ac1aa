"""Which files an F# file can take names from."""

from collections.abc import Sequence
from functools import cache
from posixpath import dirname
from typing import NamedTuple

from archline.checker.files.paths import beside, joined
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.fsharp.declarations import Declaration
from archline.checker.languages.fsharp.projects import Project, Projects
from archline.checker.languages.fsharp.uses import Usage
from archline.checker.languages.support.places import first_file, target_at

# What a package manager or a build tool writes for scripts to load.
_INSTALLED = (".paket/", ".fake/", "packages/", "paket-files/", "node_modules/", "/obj/")


class Sight(NamedTuple):
    """A file is seen if it is loaded, or in the project before `before`, or in a used project."""

    project: Project
    before: int
    used: Sequence[Project]
    loaded: dict[str, int]  # each with its place in the order

    def rank_of(self, file: str) -> tuple[int, int] | None:
        """Of two files that declare one name, that of the lower rank hides the other's."""
        if file in self.loaded:
            return (0, -self.loaded[file])
        place = self.project.files.get(file)
        if place is not None and (place < self.before or not self.project.is_ordered):
            return (1, -place)
        for distance, project in enumerate(self.used, start=2):
            if file in project.files:
                return (distance, -project.files[file])
        return None

    @property
    def projects(self) -> list[Project]:
        return [self.project, *self.used]


class Sights:
    def __init__(self, codebase: Codebase[Usage, Declaration]) -> None:
        self._codebase = codebase
        self._projects = Projects(codebase)
        self._loose = cache(self._find_loose)
        self._search_path = cache(self._find_search_path)
        self._loads = cache(self._find_loads)

    def of(self, path: str) -> list[Sight]:
        """One for each project that compiles the file."""
        loaded = self._loaded_by(path)
        sights = []
        for project in self._projects.compiling(path):
            used = self._projects.used_by(project)
            sights.append(Sight(project, project.files[path], used, loaded))
        if sights:
            return sights
        if path.endswith(".fsx"):
            return [Sight(Project(path, is_complete=False), 0, self._referenced_by(path), loaded)]
        for project in self._projects.around(path):  # a new file, which it does not list yet
            return [Sight(project, len(project.files), self._projects.used_by(project), loaded)]
        return [Sight(self._loose(self._codebase.is_test(path)), 0, [], loaded)]

    def target_of_load(self, path: str, name: str) -> Target:
        written = name.replace("\\\\", "/").replace("\\", "/")
        folders = self._search_path(path)
        found = first_file(self._codebase, [joined(folder, written) for folder in folders])
        if found:
            return found
        is_installed = any(part in f"/{written}" for part in _INSTALLED)
        if is_installed or len(folders) > 1 or ":" in written:
            return Target("external", name)
        return target_at(self._codebase, beside(path, written), name)

    def _find_search_path(self, script: str) -> list[str]:
        folders = [dirname(script)]
        for use in self._codebase.parsed(script).imports:
            if use.detail.form == "include":
                folders.append(beside(script, use.name.replace("\\", "/")))
        return folders

    def _loaded_by(self, script: str) -> dict[str, int]:
        """With all that those load. A later `#load` has a higher number."""
        places = {script: 0}
        waiting = list(self._loads(script))
        while waiting:
            file = waiting.pop()
            if file not in places:
                places[file] = -len(places)
                waiting += self._loads(file)
        del places[script]
        return places

    def _find_loads(self, script: str) -> list[str]:
        files = []
        for use in self._codebase.parsed(script).imports:
            if use.detail.form == "load":
                target = self.target_of_load(script, use.name)
                if target.kind == "file" and target.name.endswith((".fs", ".fsi", ".fsx")):
                    files.append(target.name)
        return files

    def _referenced_by(self, script: str) -> list[Project]:
        """The projects whose assemblies a script names with `#r`."""
        projects: list[Project] = []
        for file in [script, *self._loaded_by(script)]:
            for use in self._codebase.parsed(file).imports:
                is_installed = any(part in use.name.replace("\\", "/") for part in _INSTALLED)
                if use.detail.form == "reference" and ":" not in use.name and not is_installed:
                    projects += map(self._projects.at, self._projects.building(use.name))
        return projects

    def _find_loose(self, with_tests: bool) -> Project:
        """The files that no project is about, taken as one project with no order."""
        project = Project("", is_ordered=False)
        for path in self._codebase.paths:
            is_placed = self._projects.around(path) or self._projects.compiling(path)
            is_hidden = self._codebase.is_test(path) and not with_tests
            if not (is_placed or is_hidden or path.endswith(".fsx")):
                project.files[path] = 0
        return project
