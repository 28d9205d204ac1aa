"""Which module an imported name means."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from posixpath import basename, commonpath
from typing import TypeVar

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import is_outside
from archline.checker.languages.api import AnyCodebase, Target
from archline.checker.languages.support.places import has_folder
from archline.checker.languages.swift.projects.guessed_modules import REST
from archline.checker.languages.swift.projects.layout import Layout, is_downloaded
from archline.checker.languages.swift.projects.modules import Module, Project
from archline.checker.languages.swift.standard import is_installed

Item = TypeVar("Item")


class ImportedModules:
    """`find` gives the repository's modules, or else the target of the import."""

    def __init__(self, codebase: AnyCodebase, layout: Layout) -> None:
        self._codebase = codebase
        self._layout = layout
        self._reached = cache(self._modules_reached)
        self.find = cache(self._find)

    def _find(self, importer: Module, name: str, is_testable: bool) -> list[Module] | Target:
        """The module of a name. An app for two platforms may have two, which both count."""
        project = importer.project
        reached = self._reached(project).get(name)
        if reached:
            return _sharing_most(importer, reached)
        if name in project.remote_names or (is_installed(name) and name not in project.local_names):
            return Target("external", name)
        for folder in project.local_packages:
            if basename(folder) == name and folder not in self._layout.packages:
                return self._in_missing_package(name, folder)
        others = self._layout.by_name.get(name, [])
        if not self._is_for_tests(importer):
            others = [module for module in others if not self._is_for_tests(module)]
        if others:
            others = nearest(project.folder, others, lambda module: module.project.folder)
            if len({tuple(module.files) for module in others}) > 1:
                return Target("unresolved", name)
            return others[:1]
        rest = self._reached(project).get(REST)
        if is_testable and rest:  # only the app's own module can be tested so
            return rest
        return self._submodules.get(name) or Target("external", name)

    def _modules_reached(self, project: Project) -> dict[str, list[Module]]:
        """Its own, and those of the local packages that it leads to. The nearest has a name."""
        reached: dict[str, list[Module]] = {}
        for each in self._with_local_packages(project):
            own: dict[str, list[Module]] = {}
            for module in each.modules:
                own.setdefault(module.name, []).append(module)
            for name, modules in own.items():
                reached.setdefault(name, modules)
        return reached

    def _with_local_packages(self, project: Project) -> Iterator[Project]:
        seen = {project}
        waiting = [project]
        for each in waiting:
            yield each
            for folder in each.local_packages:
                package = self._layout.packages.get(folder)
                if package and package not in seen:
                    seen.add(package)
                    waiting.append(package)

    def _in_missing_package(self, name: str, folder: str) -> Target:
        submodule = self._codebase.submodule_holding(folder)
        if submodule:
            return Target("file", submodule)
        if is_outside(folder) or is_downloaded(folder) or has_folder(self._codebase, folder):
            return Target("external", name)
        return Target("unresolved", name)

    @cached_property
    def _submodules(self) -> dict[str, Target]:
        """A submodule's manifest cannot be seen, so its folder's name counts."""
        paths = [path for path in self._codebase.tree.submodules() if not is_downloaded(path)]
        return {basename(path): Target("file", path) for path in paths}

    def _is_for_tests(self, module: Module) -> bool:
        return all(map(self._codebase.is_test, module.files or [f"{module.folder}/"]))


def nearest(path: str, items: Iterable[Item], path_of: Callable[[Item], str]) -> list[Item]:
    """Those that have the most folders in common with a path."""
    by_length: dict[int, list[Item]] = {}
    for item in items:
        by_length.setdefault(len(commonpath([path, path_of(item)])), []).append(item)
    return by_length[max(by_length)]


def _sharing_most(importer: Module, namesakes: list[Module]) -> list[Module]:
    """Of one project's modules of a name, those that lie nearest to the importer's files."""
    if len(namesakes) == 1 or not all(module.files for module in (importer, *namesakes)):
        return namesakes
    return nearest(commonpath(importer.files), namesakes, lambda module: commonpath(module.files))
