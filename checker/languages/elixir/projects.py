"""The Mix projects of a repository, and which of them see one another."""

from dataclasses import dataclass, field
from functools import cache
from posixpath import basename, dirname

from archline.checker.files.paths import joined
from archline.checker.languages.api import Codebase
from archline.checker.languages.beam.modules import (
    MODULE,
    Declaration,
    is_in_sample,
    is_installed,
)
from archline.checker.languages.elixir.references import (
    APPLICATION,
    BORROWED,
    LOCAL,
    PUBLISHED,
    UMBRELLA,
    Reference,
)
from archline.checker.languages.support.places import Manifests

_ELIXIR_ITSELF = ("elixir", "eex", "ex_unit", "iex", "logger", "mix")


@dataclass
class Project:
    folder: str
    name: str = ""
    namespace: str = ""  # `Shop` of `Shop.MixProject`
    members: str | None = None  # the folder of an umbrella's applications
    local: list[Declaration] = field(default_factory=list)
    published: list[str] = field(default_factory=list)
    borrowed: list[str] = field(default_factory=list)  # folders


class Projects:
    """A project is known by the folder of its `mix.exs`. A file under none has None for it."""

    def __init__(self, codebase: Codebase[Reference, Declaration]) -> None:
        self._codebase = codebase
        manifests = Manifests(codebase, "/mix.exs")
        self.of = manifests.folder_above
        self._projects: dict[str, Project] = {}
        self._by_name: dict[str, list[str]] = {}
        self._by_parent: dict[str, list[str]] = {}
        for path in manifests.paths:
            if not is_installed(codebase, path):
                project = self._projects[dirname(path)] = self._read(path)
                self._by_name.setdefault(project.name, []).append(project.folder)
                self._by_parent.setdefault(dirname(project.folder), []).append(project.folder)
        self._umbrellas = {each.members for each in self._projects.values()}
        self.reach = cache(self._find_reach)

    def sees(self, importer: str, file: str) -> bool:
        own = self.of(importer)
        other = self.of(file)
        if own is None or other is None:
            return not is_in_sample(file, importer)
        return other in self.reach(own)

    def _find_reach(self, folder: str) -> dict[str, Project]:
        """The project itself, and all those that it is built with, by folder."""
        reach: dict[str, Project] = {}
        waiting = [folder]
        for name in _ELIXIR_ITSELF:
            waiting += [each for each in self._by_name.get(name, ()) if self._is_real(each)]
        # An umbrella's applications run together, whether or not they depend on one another.
        if folder and dirname(folder) in self._umbrellas:
            waiting += self._by_parent.get(dirname(folder), ())
        while waiting:
            project = self._projects.get(waiting.pop())
            if project and project.folder not in reach:
                reach[project.folder] = project
                waiting += self._used_by(project)
        self._report_fault(folder)
        return reach

    def _used_by(self, project: Project) -> list[str]:
        folders = list(project.borrowed)
        if project.members is not None:
            folders += self._by_parent.get(project.members, ())
        for _, name, paths in project.local:
            namesakes = self._by_name.get(name, [])
            if len(namesakes) > 1:
                namesakes = [each for each in namesakes if dirname(each) == dirname(project.folder)]
            folders += [joined(project.folder, path) for path in paths] or namesakes
        return folders

    def _is_real(self, folder: str) -> bool:
        return basename(dirname(folder)) == "lib"  # as in Elixir's own repository

    def _read(self, path: str) -> Project:
        project = Project(dirname(path), name=basename(dirname(path)))
        for declaration in self._codebase.declarations(path):
            kind, name, _ = declaration
            if kind == APPLICATION:
                project.name = name
            elif kind == MODULE and name.endswith((".MixProject", ".Mixfile")):
                project.namespace = name.rpartition(".")[0]
            elif kind == UMBRELLA:
                project.members = joined(project.folder, name)
            elif kind == LOCAL:
                project.local.append(declaration)
            elif kind == BORROWED:
                project.borrowed.append(joined(project.folder, name))
            elif kind == PUBLISHED:
                project.published.append(name)
        return project

    def _report_fault(self, folder: str) -> None:
        path = joined(folder, "mix.exs")
        fault = self._codebase.parsed(path).fault
        if fault:
            self._codebase.report_unreadable(path, fault.line, fault.cause)
