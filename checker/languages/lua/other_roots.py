"""Folders that may be on a Lua file's search path, though neither it nor its project says so."""

from collections.abc import Iterator, Mapping
from posixpath import dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above
from archline.checker.languages.api import Codebase
from archline.checker.languages.lua.imports import Setting
from archline.checker.languages.lua.projects import Projects
from archline.checker.languages.support.loads import Load
from archline.checker.languages.support.module_paths import is_product


class OtherRoots:
    def __init__(self, codebase: Codebase[Load, Setting], projects: Projects) -> None:
        self._codebase = codebase
        self._projects = projects

    def choices(self, path: str, name: str, files: Mapping[str, str]) -> Iterator[list[str]]:
        """The files that a name may mean, by each kind of evidence from the strongest on.

        `files` has every file that is spelled like the name, by the root that would lead to it.
        """
        if not self._codebase.is_test(path):
            files = {root: file for root, file in files.items() if not self._codebase.is_test(file)}
        yield [file for root, file in files.items() if self._is_set_for(path, root)]
        around = [root for root in folders_above(path) if root in files]
        yield [files[root] for root in around if self._may_be_run_in(path, root)][:1]
        yield [file for root, file in files.items() if self._projects.is_root_of_rock(root)]
        yield self._projects.published.get(name, [])

    def is_preloaded(self, name: str) -> bool:
        return name in self._preloaded

    def _is_set_for(self, path: str, root: str) -> bool:
        """Whether a file that may have run before this one puts the root on the search path."""
        above = folders_above(path)
        projects = self._projects.around(path)
        for setter in self._setters.get(root, ()):
            if root in above or dirname(setter) in above:
                return True
            if is_product(self._codebase, setter) and self._projects.around(setter)[0] in projects:
                return True
        return False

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
    def _setters(self) -> dict[str, list[str]]:
        """The files that put each folder on the search path."""
        setters: dict[str, list[str]] = {}
        for path in self._codebase.paths:
            for root in self._projects.roots_set_in(path):
                setters.setdefault(root, []).append(path)
        return setters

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
            for kind, value in self._codebase.parsed(path).declarations:
                if kind == "preloaded":
                    names.add(value)
        return names
