"""The modules that a file can name before it has bound or opened any."""

from collections.abc import Sequence
from functools import cache
from posixpath import basename, dirname
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.ocaml.dune import Stanza, module_name, read_folders
from archline.checker.languages.ocaml.modules import Named, unknown
from archline.checker.languages.ocaml.standard import STANDARD_LIBRARIES, is_standard
from archline.checker.languages.ocaml.units import Names, Units
from archline.checker.languages.support.manifest_reader import ManifestReader
from archline.checker.languages.support.name_index import NameIndex
from archline.checker.languages.support.places import Manifests


class View(NamedTuple):
    """What one file sees."""

    own: Sequence[Names]  # the innermost first
    others: Sequence[Names] = ()  # of libraries
    opens: Sequence[str] = ()
    is_complete: bool = False  # any other name, but for the standard library's, is a mistake
    is_wrapper: bool = False  # the file is its library's main module
    has_no_build: bool = False


class _Reach(NamedTuple):
    names: Names
    is_complete: bool


class Surroundings:
    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._reader = ManifestReader(codebase)
        self._folders = read_folders(codebase, self._reader)
        self._units = Units(codebase, self._folders)
        self._projects = Manifests(codebase, "/dune-project")
        self._libraries: dict[str, list[Stanza]] = {}  # by either name
        for folder in self._folders.values():
            for stanza in folder.stanzas:
                for name in {stanza.name, stanza.public_name} - {""}:
                    self._libraries.setdefault(name, []).append(stanza)
        self._reach = cache(self._find_reach)
        self._named = cache(self._find_named)
        self._shown_by = cache(self._units.shown_by)

    def view_of(self, path: str) -> View:
        self._reader.report_above(path)
        views = [self._view_in(stanza, path) for stanza in self._units.building(path)]
        if not views:
            return View([self._units.in_folder(dirname(path))], has_no_build=True)
        return View(
            own=[names for view in views for names in view.own],
            others=[names for view in views for names in view.others],
            opens=views[0].opens,
            is_complete=all(view.is_complete for view in views),
            is_wrapper=views[0].is_wrapper,
        )

    def anywhere(self, path: str, name: str) -> Named | None:
        """What a name means to a file that no stanza builds, as under a Makefile."""
        if is_standard(name):
            return None
        project = self._projects.folder_above(path)
        files = [
            file
            for file in self._without_stanza.files(name)
            if self._projects.folder_above(file) == project and dirname(file) != dirname(path)
        ]
        libraries = self._named(project, name[:1].lower() + name[1:])
        if libraries:
            return self._shown_by(libraries[0]).get(name)
        if not self._folders.keys().isdisjoint(folders_above(path)):
            return None  # in a tree that dune builds, such a file is a script or a test's input
        target = self._without_stanza.choose(path, name, files)
        if target is None:
            return None
        if target.kind == "unresolved":
            return unknown()._replace(is_ambiguous=True)
        return self._units.in_folder(dirname(target.name))[name]

    def _view_in(self, stanza: Stanza, path: str) -> View:
        groups = self._units.groups_of(stanza)
        own = [groups[above] for above in folders_above(path) if above in groups]
        name = module_name(basename(path))
        reach = self._reach(stanza)
        is_main = stanza.is_wrapped and name == module_name(stanza.name)
        if self._units.is_qualified(stanza) and dirname(path) != stanza.folder:
            is_main = name == module_name(basename(dirname(path)))
        others = [reach.names]
        if stanza.name:
            others.append(self._shown_by(stanza))
        for virtual in self._dependencies(stanza, stanza.implements):
            others.insert(0, self._units.groups_of(virtual)[virtual.folder])
        is_complete = reach.is_complete and self._units.is_understood(stanza)
        return View(own, others, stanza.opens, is_complete, is_main)

    def _find_reach(self, stanza: Stanza) -> _Reach:
        """Dune lets a stanza see the libraries of its libraries too."""
        names: Names = {}
        is_complete = True
        reached = [stanza]
        seen = {stanza}
        for user in reached:
            is_complete = is_complete and not user.sees_more
            for name in user.libraries + user.implements:
                libraries = self._dependencies(user, [name])
                if not libraries and name not in STANDARD_LIBRARIES:
                    is_complete = False
                is_ambiguous = len({library.folder for library in libraries}) > 1
                for library in libraries:
                    if library in seen:
                        continue
                    seen.add(library)
                    reached.append(library)
                    for module, named in self._shown_by(library).items():
                        names.setdefault(module, named._replace(is_ambiguous=is_ambiguous))
        return _Reach(names, is_complete)

    def _dependencies(self, user: Stanza, names: list[str]) -> list[Stanza]:
        project = self._project_of(user)
        found = []
        for name in names:
            libraries = self._named(project, name)
            if not self._is_test(user):
                real = [each for each in libraries if not self._is_test(each)]
                own = [each for each in libraries if self._project_of(each) == project]
                libraries = real or own
            found += libraries
        return found

    def _find_named(self, project: str | None, name: str) -> list[Stanza]:
        """A private name holds in its own project, and a public one in the whole workspace."""
        libraries = self._libraries.get(name, [])
        own = [each for each in libraries if self._project_of(each) == project]
        if own:
            return own
        public = [each for each in libraries if each.public_name == name]
        return [each for each in public if not self._is_test(each)]

    def _project_of(self, stanza: Stanza) -> str | None:
        return self._projects.folder_above(f"{stanza.folder}/dune".lstrip("/"))

    def _is_test(self, stanza: Stanza) -> bool:
        return self._codebase.is_test(f"{stanza.folder}/dune".lstrip("/"))

    @cached_property
    def _without_stanza(self) -> NameIndex:
        declared = []
        for folder in self._units.files:
            if self._units.root_of(folder) is None:
                for name, named in self._units.in_folder(folder).items():
                    declared += [(name, file) for file in named.files if dirname(file) == folder]
        return NameIndex(self._codebase, declared, lambda path: path.partition("/")[0])
