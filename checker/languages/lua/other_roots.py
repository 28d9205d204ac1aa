"""Folders that may be on a Lua file's search path, though neither it nor its project says so."""

from collections.abc import Iterable, Iterator, Mapping
from posixpath import dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above
from archline.checker.languages.api import Codebase
from archline.checker.languages.lua.imports import Setting
from archline.checker.languages.lua.projects import Projects
from archline.checker.languages.support.loading.loads import Load
from archline.checker.languages.support.loading.module_paths import is_product


class OtherRoots:
    def __init__(self, codebase: Codebase[Load, Setting], projects: Projects) -> None:
        self._codebase = codebase
        self._projects = projects

    def choices(self, path: str, name: str, files: Mapping[str, str]) -> Iterator[list[str]]:
        """The files that a name may mean, by each kind of evidence from the strongest on.

        `files` has every file that is spelled like the name, by the root that would lead to it.
        """
        yield self._files_under(self._set_for(path, files), path, files)
        around = [root for root in folders_above(path) if root in files]
        working_folders = [root for root in around if self._may_be_run_in(path, root)]
        yield self._files_under(working_folders, path, files)[:1]
        yield self._files_under(files.keys() & self._projects.roots_of_rocks, path, files)
        yield self._projects.published.get(name, [])

    def is_preloaded(self, name: str) -> bool:
        return name in self._preloaded

    def _files_under(self, roots: Iterable[str], path: str, files: Mapping[str, str]) -> list[str]:
        """A test's module is only for tests."""
        found = [files[root] for root in roots]
        if self._codebase.is_test(path):
            return found
        return [file for file in found if not self._codebase.is_test(file)]

    def _set_for(self, path: str, files: Mapping[str, str]) -> set[str]:
        """The roots of `files` that a file which may have run before this one puts on the path."""
        roots: set[str] = set()
        if not files:
            return roots  # with no need to read every other file
        for folder in folders_above(path):
            roots.update(files.keys() & self._set_below.get(folder, set()))
        for project in self._projects.around(path):
            roots.update(files.keys() & self._set_in_project.get(project, set()))
        return roots

    def _may_be_run_in(self, path: str, folder: str) -> bool:
        """Whether a folder around a file may be the working folder, and no part of a name."""
        if self._projects.is_in_plugin(path):
            return False
        for project in self._projects.around(path):
            for root in self._projects.usual_roots(path, project):
                start = f"{root}/".removeprefix("/")
                if folder.startswith(start) and folder.removeprefix(start) in self._namespaces:
                    return False
        return self._projects.around(path)[-1] in folders_above(f"{folder}/")

    @cached_property
    def _set_below(self) -> dict[str, set[str]]:
        """By folder. A root holds below itself, and below the folder of the file that sets it."""
        roots: dict[str, set[str]] = {}
        for path in self._codebase.paths:
            for root in self._projects.roots_set_in(path):
                roots.setdefault(root, set()).add(root)
                roots.setdefault(dirname(path), set()).add(root)
        return roots

    @cached_property
    def _set_in_project(self) -> dict[str, set[str]]:
        """By project, the roots that its own code sets, unlike its tests and samples."""
        roots: dict[str, set[str]] = {}
        for path in self._codebase.paths:
            for root in self._projects.roots_set_in(path):
                if is_product(self._codebase, path):
                    roots.setdefault(self._projects.around(path)[0], set()).add(root)
        return roots

    @cached_property
    def _namespaces(self) -> set[str]:
        """`a` and `a/b`, if any file requires `a.b.c`."""
        namespaces = set()
        for path in self._codebase.paths:
            for written in self._codebase.parsed(path).imports:
                if written.detail.kind == "module":
                    namespaces.update(folders_above(written.detail.value.replace(".", "/")))
        return namespaces

    @cached_property
    def _preloaded(self) -> set[str]:
        names = set()
        for path in self._codebase.paths:
            for kind, value in self._codebase.declarations(path):
                if kind == "preloaded":
                    names.add(value)
        return names
