"""The projects that `.csproj` files describe."""

from collections.abc import Iterable
from posixpath import dirname
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import covered
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.csharp.msbuild import (
    REMOVED_SOURCE,
    Item,
    items_of,
    name_of,
    path_from,
)
from archline.checker.languages.support.manifests import read_manifest
from archline.checker.languages.support.names.modules import Module, Modules
from archline.checker.languages.support.places import Manifests
from archline.checker.languages.support.xml_manifests import parse_xml

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


class Projects(Modules):
    """A project is known by its folder."""

    def __init__(self, codebase: AnyCodebase) -> None:
        super().__init__(codebase)
        manifests = Manifests(codebase, ".csproj")
        self._manifests = manifests.by_folder
        self._folder_above = manifests.folder_above
        self._folders_by_name: dict[str, list[str]] = {}
        for path in manifests.paths:
            self._folders_by_name.setdefault(name_of(path), []).append(dirname(path))
        self._documents: dict[str, Element | None] = {}
        self._items: dict[str, list[Item]] = {}
        self._removed: dict[str, set[str]] = {}

    def of(self, path: str) -> str | None:
        """The nearest project above a file."""
        return self._folder_above(path)

    def compiling(self, path: str) -> list[str | None]:
        """The projects that compile a file: its own, or else those that link it in."""
        project = self.of(path)
        if project is None and path in self._linkers:
            return self._linkers[path]
        return [project]

    def using_items(self, project: str | None) -> list[Item]:
        if project is None:
            return []
        return [item for item in self._items_of(project) if item.kind == "Using"]

    def names_friends(self, project: str) -> bool:
        """Whether a project's file lets others use what is not public."""
        return any(
            "InternalsVisibleTo" in item.kind + item.name for item in self._items_of(project)
        )

    def is_compiled(self, path: str) -> bool:
        project = self.of(path)
        if project is None:
            return True
        if project not in self._removed:
            self._removed[project] = self._find_removed(project)
        return path not in self._removed[project]

    def _find_removed(self, folder: str) -> set[str]:
        removed: set[str] = set()
        if len(self._manifests[folder]) > 1:
            return removed  # one may compile what the other removes
        for item in self._items_of(folder):
            if item.kind == REMOVED_SOURCE:
                removed.update(self._files_of(folder, item))
            elif item.kind == "Compile" and "(" in item.name:
                removed.clear()
            elif item.kind == "Compile":
                removed.difference_update(self._files_of(folder, item))
        return removed

    def _files_of(self, folder: str, item: Item) -> Iterable[str]:
        return covered(path_from(folder, item.name), self.codebase.paths)

    def keeps_apart(self, importer: str, test: str) -> bool:
        """With no project to say so, a test's file is a double unless its namespace is a test's."""
        if self.of(test) is not None:
            return self.of(test) not in self.reach_of(importer).distances
        if dirname(importer) == dirname(test):
            return False
        declarations = self.codebase.declarations(test)
        return not declarations or "test" not in declarations[0].name.lower()

    def read(self, folder: str) -> Module:
        references = []
        libraries = []
        in_submodules = []
        linked_files: set[str] = set()
        is_complete = all(map(self._is_readable, self._manifests[folder]))
        for item in self._items_of(folder):
            if item.kind == "ProjectReference":
                path = path_from(folder, item.name)
                submodule = self.codebase.submodule_holding(path)
                if submodule:
                    in_submodules.append((name_of(path), submodule))
                    continue
                found = self._projects_at(path)
                references += found
                is_complete = is_complete and bool(found)
            elif item.kind == "Reference":
                assembly = item.name.partition(",")[0].strip().lower()
                references += self._folders_by_name.get(assembly, [])
                if assembly not in self._folders_by_name:
                    libraries.append(assembly)
            elif item.kind in ("PackageReference", "GlobalPackageReference"):
                libraries.append(item.name.lower())
            elif item.kind == "Compile":
                linked_files.update(self._linked_by(folder, item))
                is_complete = is_complete and "(" not in item.name
        return Module(references, libraries, in_submodules, linked_files, is_complete)

    def _is_readable(self, path: str) -> bool:
        return self._document(path) is not None

    def _projects_at(self, path: str) -> list[str]:
        """The projects that a reference means. Where its folder is not known, the name decides."""
        if dirname(path) in self._manifests and "*" not in path:
            return [dirname(path)]
        if "*" in path:
            matches = covered(path, self.codebase.tree.paths)
            return [dirname(match) for match in matches if match.endswith(".csproj")]
        return self._folders_by_name.get(name_of(path), [])

    def _linked_by(self, folder: str, item: Item) -> list[str]:
        return [file for file in self._files_of(folder, item) if self.of(file) != folder]

    @cached_property
    def _linkers(self) -> dict[str, list[str | None]]:
        linkers: dict[str, list[str | None]] = {}
        for folder in self._manifests:
            for item in self._items_of(folder):
                if item.kind == "Compile":
                    for file in self._linked_by(folder, item):
                        linkers.setdefault(file, []).append(folder)
        return linkers

    def _items_of(self, folder: str) -> list[Item]:
        if folder not in self._items:
            self._items[folder] = []
            for path in self._manifests[folder]:
                self._items[folder] += items_of(path, self.codebase.tree, self._document)
        return self._items[folder]

    def _document(self, path: str) -> "Element | None":
        if path not in self._documents:
            self._documents[path] = read_manifest(self.codebase, path, parse_xml)
        return self._documents[path]
