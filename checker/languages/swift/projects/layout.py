"""Which modules each Swift file is in."""

from collections.abc import Callable
from posixpath import basename, dirname

from archline.checker.files.paths import folders_above
from archline.checker.languages.api import AnyCodebase, Codebase
from archline.checker.languages.support.manifest_reader import ManifestReader
from archline.checker.languages.swift.facts import Declaration, Use
from archline.checker.languages.swift.projects.guessed_modules import REST, guess_project
from archline.checker.languages.swift.projects.modules import Module, Project, module_name
from archline.checker.languages.swift.projects.project_specs import (
    read_tuist_project,
    read_xcodegen_spec,
)
from archline.checker.languages.swift.projects.swift_packages import read_package
from archline.checker.languages.swift.projects.xcode_projects import read_xcode_project

_READERS: dict[str, Callable[[AnyCodebase, ManifestReader, str], Project]] = {
    "Package.swift": read_package,
    "project.pbxproj": read_xcode_project,
    "project.yml": read_xcodegen_spec,
    "Project.swift": read_tuist_project,
}
_OTHER_ROOTS = ("/Podfile", "/Cartfile", "/pubspec.yaml", ".podspec")
_DOWNLOADED = frozenset({"Pods", "Carthage", ".build", "node_modules"})
_IN_MANIFESTS = ("PackageDescription", "ProjectDescription")
_ON_THEIR_OWN = (".playground/", ".docc/")


class Layout:
    def __init__(self, codebase: Codebase[Use, Declaration]) -> None:
        self._codebase = codebase
        self._reader = ManifestReader(codebase)
        self._by_file: dict[str, list[Module]] = {}
        self.by_name: dict[str, list[Module]] = {}  # those that any project may mean
        self.packages: dict[str, Project] = {}  # by folder
        self._excluded: set[str] = set()
        self._roots: dict[str, str] = {}  # the name of a pod, or "", by folder
        self._read_manifests()
        self._guess_the_rest()

    def modules_of(self, path: str) -> list[Module]:
        """Xcode lets a file be in several. One that is in none is built by itself."""
        self._reader.report_above(path)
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
            if name in _READERS and not is_downloaded(path):
                project = _READERS[name](self._codebase, self._reader, path)
                if name == "Package.swift":
                    self.packages[project.folder] = project
                self._roots.setdefault(project.folder, "")
                projects.append(project)
            elif f"/{path}".endswith(_OTHER_ROOTS):
                self._roots.setdefault(dirname(path), "")
                if name.endswith(".podspec"):
                    self._roots[dirname(path)] = module_name(name.removesuffix(".podspec"))
        listed: set[str] = set()
        for project in projects:
            listed.update(*(module.files for module in project.modules if not module.is_guessed))
        for project in projects:
            self._narrow_guesses(project, listed)
            self._add(project)

    def _narrow_guesses(self, project: Project, listed: set[str]) -> None:
        """A folder that is only taken for a target has no files of another project."""
        for module in project.modules:
            if module.is_guessed:
                unlisted = [file for file in module.files if file not in listed]
                module.files = [file for file in unlisted if self._root_of(file) == project.folder]
        project.modules = [each for each in project.modules if each.files or not each.is_guessed]

    def _root_of(self, path: str) -> str:
        return next(filter(self._roots.__contains__, folders_above(path)), "")

    def _guess_the_rest(self) -> None:
        by_root: dict[str, list[str]] = {}
        for path in self._codebase.paths:
            if path not in self._by_file and not self._is_on_its_own(path):
                by_root.setdefault(self._root_of(path), []).append(path)
        for root, files in by_root.items():
            project = guess_project(self._codebase, root, files)
            for module in project.modules:
                module.name = module.name or self._roots.get(root, REST)
            self._add(project)

    def _is_on_its_own(self, path: str) -> bool:
        if path in self._excluded or is_downloaded(path) or self._is_manifest(path):
            return True
        return any(part in path for part in _ON_THEIR_OWN)

    def _is_manifest(self, path: str) -> bool:
        name = basename(path)
        if name in ("Package.swift", "Project.swift"):  # a model may have either name
            parsed = self._codebase.parsed(path)
            has_types = any(each.kind != "value" for each in parsed.declarations)
            return not has_types or any(each.name in _IN_MANIFESTS for each in parsed.imports)
        return name.startswith("Package@swift-")

    def _add(self, project: Project) -> None:
        self._excluded.update(project.excluded)
        for module in project.modules:
            self.by_name.setdefault(module.name, []).append(module)
            module.files = [file for file in module.files if not self._is_manifest(file)]
            for file in module.files:
                self._by_file.setdefault(file, []).append(module)


def is_downloaded(path: str) -> bool:
    return not _DOWNLOADED.isdisjoint(path.split("/"))
