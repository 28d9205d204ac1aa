"""The projects that `.fsproj` files describe, each of which compiles its files in an order."""

from dataclasses import dataclass, field
from functools import cache, partial
from posixpath import dirname

from archline.canonical.base.cached import cached_property
from archline.canonical.base.encoding import decode
from archline.checker.files.globs import covered, is_glob
from archline.checker.files.paths import beside
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.csharp.msbuild import REMOVED_SOURCE, items_of, name_of, path_from
from archline.checker.languages.support.manifest_reader import ManifestReader
from archline.checker.languages.support.places import Manifests
from archline.checker.languages.support.xml_manifests import parse_xml

_ORDER_OF_ITEMS = ("CompileBefore", "Compile", "CompileAfter")


@dataclass(eq=False)
class Project:
    path: str
    files: dict[str, int] = field(default_factory=dict)  # each with its place in the order
    is_ordered: bool = True
    references: list[str] = field(default_factory=list)  # the paths of other projects
    packages: list[str] = field(default_factory=list)  # in lower case
    is_complete: bool = True  # False if some of its files or projects are not in the repository


class Projects:
    """Those of C# are read too, as F# can use their types."""

    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._reader = ManifestReader(codebase)
        self._manifests = Manifests(codebase, ".fsproj")
        self._of_csharp = Manifests(codebase, ".csproj")
        self._by_name: dict[str, list[str]] = {}
        for path in self._manifests.paths + self._of_csharp.paths:
            self._by_name.setdefault(name_of(path), []).append(path)
        self._document = cache(partial(self._reader.read, parse=parse_xml))
        self.at = cache(self._read)
        self.used_by = cache(self._find_used)

    def compiling(self, path: str) -> list[Project]:
        """The projects that list a file: the one around it, and then those that link it in."""
        found = self._by_file.get(path, [])
        self._reader.report_above(path)
        folder = self._manifests.folder_above(path)
        return sorted(found, key=lambda project: dirname(project.path) != folder)

    def around(self, path: str) -> list[Project]:
        folder = self._manifests.folder_above(path)
        if folder is None:
            return []
        return [self.at(each) for each in self._manifests.by_folder[folder]]

    def building(self, assembly: str) -> list[str]:
        """The project that a path to a `.dll` means, unless several have its name."""
        found = self._by_name.get(name_of(assembly), [])
        return found if len(found) == 1 else []

    def _find_used(self, start: Project) -> list[Project]:
        """The projects that one refers to, directly or not, the nearest first."""
        found = [start]
        seen = {start.path}
        for project in found:
            for path in project.references:
                if path not in seen:
                    seen.add(path)
                    found.append(self.at(path))
        return found[1:]

    def _read(self, path: str) -> Project:
        project = Project(path, is_complete=self._document(path) is not None)
        folder = dirname(path)
        items = items_of(path, self._codebase.tree, self._document)
        for item in items:
            if item.kind == "ProjectReference":
                found = self._projects_at(path_from(folder, item.name))
                project.references += found
                project.is_complete &= bool(found)
            elif item.kind in ("PackageReference", "GlobalPackageReference", "Reference"):
                project.packages.append(item.name.partition(",")[0].strip().lower())
                if item.kind == "Reference":
                    project.references += self.building(f"{project.packages[-1]}.dll")
        project.packages += self._of_paket(path)

        names = [item.name for kind in _ORDER_OF_ITEMS for item in items if item.kind == kind]
        if path.endswith(".csproj") or not names:
            self._take_folder(project)
            return project
        removed_names = {item.name for item in items if item.kind == REMOVED_SOURCE}
        removed = set()
        for name in removed_names.difference(names):
            removed.update(self._files_at(path_from(folder, name)))
        for name in names:
            files = self._files_at(path_from(folder, name))
            project.is_complete &= bool(files)
            for file in files:
                if file not in removed:
                    project.files.setdefault(file, len(project.files))
        return project

    def _take_folder(self, project: Project) -> None:
        """A project that lists no file has all in its folder."""
        project.is_ordered = False
        manifests = self._manifests
        paths = self._codebase.paths
        if project.path.endswith(".csproj"):
            manifests = self._of_csharp
            paths = self._codebase.paths_in("csharp")
        for file in covered(dirname(project.path), paths):
            if manifests.folder_above(file) == dirname(project.path) and not file.endswith(".fsx"):
                project.files[file] = 0

    def _files_at(self, pattern: str) -> list[str]:
        if is_glob(pattern):
            return list(covered(pattern, self._codebase.paths))
        if pattern.endswith((".fs", ".fsi", ".fsx")) and self._codebase.tree.has(pattern):
            return [pattern]
        return self._in_any_case.get(pattern.lower(), [])

    def _projects_at(self, path: str) -> list[str]:
        """Where a reference's folder is not known, the name decides."""
        if self._codebase.tree.has(path) and path.endswith((".fsproj", ".csproj")):
            return [path]
        if is_glob(path):
            return list(covered(path, self._manifests.paths))
        return self.building(path)

    def _of_paket(self, project: str) -> list[str]:
        path = beside(project, "paket.references")
        if not self._codebase.tree.has(path):
            return []
        return self._reader.read(path, _parse_paket_references) or []

    @cached_property
    def _by_file(self) -> dict[str, list[Project]]:
        by_file: dict[str, list[Project]] = {}
        for project in map(self.at, self._manifests.paths):
            for file in project.files:
                by_file.setdefault(file, []).append(project)
        return by_file

    @cached_property
    def _in_any_case(self) -> dict[str, list[str]]:
        """For a project that has only been built on Windows or macOS."""
        return {path.lower(): [path] for path in self._codebase.paths}


def _parse_paket_references(data: bytes) -> list[str]:
    """The packages in lower case. Each is the first word of a line."""
    packages = []
    for line in decode(data, "replace").lower().splitlines():
        words = line.split()
        if words and words[0] != "group" and not words[0].startswith(("//", "#", "file:")):
            packages.append(words[0])
    return packages
