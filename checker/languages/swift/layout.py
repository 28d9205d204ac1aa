"""Which modules each Swift file is in, and which module an imported name means."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from posixpath import basename, commonpath, dirname
from typing import TypeVar

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above, is_outside
from archline.checker.languages.api import AnyCodebase, Codebase, Target
from archline.checker.languages.support.places import has_folder
from archline.checker.languages.swift.facts import Declaration, Use
from archline.checker.languages.swift.guessed_modules import REST, guess_project
from archline.checker.languages.swift.modules import Module, Project, module_name
from archline.checker.languages.swift.project_specs import read_tuist_project, read_xcodegen_spec
from archline.checker.languages.swift.standard import is_installed
from archline.checker.languages.swift.swift_packages import read_package
from archline.checker.languages.swift.xcode_projects import read_xcode_project

Item = TypeVar("Item")

_READERS: dict[str, Callable[[AnyCodebase, str], Project]] = {
    "Package.swift": read_package,
    "project.pbxproj": read_xcode_project,
    "project.yml": read_xcodegen_spec,
    "Project.swift": read_tuist_project,
}
_OTHER_ROOTS = ("/Podfile", "/Cartfile", "/pubspec.yaml", ".podspec")
_INSTALLED = frozenset({"Pods", "Carthage", ".build", "node_modules"})
_IN_MANIFESTS = ("PackageDescription", "ProjectDescription")
_ON_THEIR_OWN = (".playground/", ".docc/")


class Layout:
    def __init__(self, codebase: Codebase[Use, Declaration]) -> None:
        self._codebase = codebase
        self._by_file: dict[str, list[Module]] = {}
        self._by_name: dict[str, list[Module]] = {}  # those that any project may mean
        self._packages: dict[str, Project] = {}  # by folder
        self._excluded: set[str] = set()
        self._roots: dict[str, str] = {}  # the name of a pod, or "", by folder
        self._reached = cache(self._modules_reached)
        self.imported = cache(self._imported)
        self._read_manifests()
        self._guess_the_rest()

    def modules_of(self, path: str) -> list[Module]:
        """Xcode lets a file be in several. One that is in none is built by itself."""
        if path not in self._by_file:
            project = Project(dirname(path))
            self._by_file[path] = [project.add(REST, [path])]
        return self._by_file[path]

    def _read_manifests(self) -> None:
        projects = []
        for path in self._codebase.tree.paths:
            name = path.rpartition("/")[2]
            if name.endswith(".swift") and not (name in _READERS and self._is_manifest(path)):
                continue
            if name in _READERS and not _is_installed(path):
                project = _READERS[name](self._codebase, path)
                if name == "Package.swift":
                    self._packages[project.folder] = project
                self._roots.setdefault(project.folder, "")
                projects.append(project)
            elif f"/{path}".endswith(_OTHER_ROOTS):
                self._roots.setdefault(dirname(path), "")
                if name.endswith(".podspec"):
                    self._roots[dirname(path)] = module_name(name.removesuffix(".podspec"))
        for project in projects:
            self._add(project)

    def _guess_the_rest(self) -> None:
        by_root: dict[str, list[str]] = {}
        for path in self._codebase.paths:
            if path not in self._by_file and not self._is_on_its_own(path):
                root = next(filter(self._roots.__contains__, folders_above(path)), "")
                by_root.setdefault(root, []).append(path)
        for root, files in by_root.items():
            project = guess_project(self._codebase, root, files)
            for module in project.modules:
                module.name = module.name or self._roots.get(root, REST)
            self._add(project)

    def _is_on_its_own(self, path: str) -> bool:
        if path in self._excluded or _is_installed(path) or self._is_manifest(path):
            return True
        return any(part in path for part in _ON_THEIR_OWN)

    def _is_manifest(self, path: str) -> bool:
        name = basename(path)
        if name in ("Package.swift", "Project.swift"):  # a model may have either name
            imports = self._codebase.parsed(path).imports
            return any(each.name in _IN_MANIFESTS for each in imports)
        return name.startswith("Package@swift-")

    def _add(self, project: Project) -> None:
        self._excluded.update(project.excluded)
        for module in project.modules:
            self._by_name.setdefault(module.name, []).append(module)
            module.files = [file for file in module.files if not self._is_manifest(file)]
            for file in module.files:
                self._by_file.setdefault(file, []).append(module)

    def _imported(self, importer: Module, name: str, is_testable: bool) -> list[Module] | Target:
        """The module of a name. An app for two platforms may have two, which both count."""
        project = importer.project
        reached = self._reached(project).get(name)
        if reached:
            return _sharing_most(importer, reached)
        if name in project.remote_names or (is_installed(name) and name not in project.local_names):
            return Target("external", name)
        for folder in project.local_packages:
            if basename(folder) == name and folder not in self._packages:
                return self._in_missing_package(name, folder)
        others = self._by_name.get(name, [])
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
            reached = own | reached
        return reached

    def _with_local_packages(self, project: Project) -> Iterator[Project]:
        seen = {project}
        waiting = [project]
        for each in waiting:
            yield each
            for folder in each.local_packages:
                package = self._packages.get(folder)
                if package and package not in seen:
                    seen.add(package)
                    waiting.append(package)

    def _in_missing_package(self, name: str, folder: str) -> Target:
        submodule = self._codebase.submodule_holding(folder)
        if submodule:
            return Target("file", submodule)
        if is_outside(folder) or _is_installed(folder) or has_folder(self._codebase, folder):
            return Target("external", name)
        return Target("unresolved", name)

    @cached_property
    def _submodules(self) -> dict[str, Target]:
        """A submodule's manifest cannot be seen, so its folder's name counts."""
        paths = [path for path in self._codebase.tree.submodules() if not _is_installed(path)]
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


def _is_installed(path: str) -> bool:
    return not _INSTALLED.isdisjoint(path.split("/"))
