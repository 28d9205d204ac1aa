"""The OTP applications of a repository, and which of them see one another."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from posixpath import basename, dirname

from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import AnyCodebase, Target
from archline.checker.languages.beam.modules import is_in_sample, is_installed
from archline.checker.languages.beam.standard import OTP_APPLICATIONS
from archline.checker.languages.erlang.manifests import Manifest, parse_manifest, parse_mix_file
from archline.checker.languages.support.manifests import read_manifest
from archline.checker.languages.support.places import under_each
from archline.checker.languages.support.real_files import real_files

_PROJECT_FILES = ("rebar.config", "erlang.mk", "mix.exs")
_RESOURCE_FILE = re.compile(r"(?:\A|/)(?:src|ebin)/(?P<name>[^/.]++)\.app(?:\.src(?:\.script)?)?\Z")
_VERSION = re.compile(r"-[0-9][^/]*+\Z")


class Applications:
    """An application is known by its folder: the one with its `src`, or with its build file."""

    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._folders: set[str] = set()
        self._projects: set[str] = set()
        self._header_libraries: set[str] = set()  # which may have no other sign of an application
        self.names: dict[str, str] = {}  # by folder, for those with a resource file
        self._resource_files: dict[str, str] = {}  # by folder
        for path in codebase.tree.paths:
            if path.endswith((".erl", ".hrl", ".app", ".src", ".script", *_PROJECT_FILES)):
                self._note(path)
        self._by_name: dict[str, list[str]] = {}
        for folder in sorted(self._folders | self._header_libraries):
            self._by_name.setdefault(self.name_of(folder), []).append(folder)
        self._of_folder: dict[str, str] = {}
        self._manifest = cache(self._read)
        self.dependencies_of = cache(self._dependencies_of)

    def _note(self, path: str) -> None:
        if is_installed(self._codebase, path):
            return
        resource_file = _RESOURCE_FILE.search(path)
        if resource_file:
            folder = path[: resource_file.start()]
            self._folders.add(folder)
            self.names[folder] = resource_file["name"]
            if not path.endswith(".script"):
                self._resource_files[folder] = path
        elif basename(path) in _PROJECT_FILES:
            self._folders.add(dirname(path))
            self._projects.add(dirname(path))
        elif path.endswith(".erl") and "/src/" in f"/{path}":
            self._folders.add(f"/{path}".rpartition("/src/")[0].removeprefix("/"))
        elif path.endswith(".hrl") and "/include/" in path and "/src/" not in f"/{path}":
            self._header_libraries.add(path.rpartition("/include/")[0])

    def of(self, path: str) -> str:
        folder = dirname(path)
        if folder not in self._of_folder:
            around = filter(self._folders.__contains__, folders_above(path))
            self._of_folder[folder] = next(around, "")
        return self._of_folder[folder]

    def name_of(self, folder: str) -> str:
        return self.names.get(folder) or _VERSION.sub("", basename(folder))

    def named(self, name: str) -> Sequence[str]:
        return self._by_name.get(name, ())

    def is_used_by(self, user: str, application: str) -> bool:
        """Those of OTP and of Elixir are used without saying so."""
        name = self.name_of(application)
        is_platform = application in self.names and (name in OTP_APPLICATIONS or name == "elixir")
        return is_platform or name in self.dependencies_of(user)

    def include_folders(self, application: str) -> list[str]:
        """Those that its `rebar.config` adds, and that of each project around it."""
        folders = []
        for project in self._projects_around(application):
            for folder in self._manifest(joined(project, "rebar.config")).include_folders:
                folders += [joined(application, folder), joined(project, folder)]
        return folders

    def choose(self, importer: str, name: str, files: Iterable[str]) -> Target | None:
        """The one of the files that the importer means, or None if it can see none of them."""
        seen = [file for file in files if self._sees(importer, file)]
        if len(seen) > 1:
            ranks = {file: self._rank(importer, file) for file in seen}
            best = max(ranks.values())
            seen = real_files(self._codebase, [file for file in seen if ranks[file] == best])
        if len(seen) > 1:
            return Target("unresolved", name)
        if seen:
            return Target("file", seen[0])
        return None

    def _sees(self, importer: str, file: str) -> bool:
        if self._is_double(file) and not self._codebase.is_test(importer):
            return False
        own = self.of(importer)
        other = self.of(file)
        if own == other:
            return True
        if is_in_sample(file, importer):
            return False
        if self.is_used_by(own, other):
            return True
        # Two projects side by side have nothing to do with each other.
        own_projects = self._projects_around(own)
        other_projects = self._projects_around(other)
        return not own_projects or not other_projects or own_projects[-1] == other_projects[-1]

    def _is_double(self, file: str) -> bool:
        """All that is in `src` is compiled, though its name may be a test's."""
        if not self._codebase.is_test(file):
            return False
        sources = joined(self.of(file), "src")
        return not file.startswith(f"{sources}/") or self._codebase.is_test(f"{sources}/a.erl")

    def _rank(self, importer: str, file: str) -> tuple[int, bool, bool]:
        """Higher for a file of a nearer application, and then for a test's own helper."""
        own = self.of(importer)
        other = self.of(file)
        shared = set(folders_above(joined(own, "a"))) & set(folders_above(joined(other, "a")))
        is_helper = self._is_double(file) and dirname(file) == dirname(importer)
        nearness = len(shared)
        if own == other:
            nearness += 1
        return nearness, is_helper, self._codebase.is_judged(file)

    def _projects_around(self, application: str) -> list[str]:
        """The nearest first."""
        return list(filter(self._projects.__contains__, folders_above(joined(application, "a"))))

    def _dependencies_of(self, application: str) -> set[str]:
        paths = under_each(self._projects_around(application), "rebar.config", "mix.exs")
        if application in self._resource_files:
            paths.append(self._resource_files[application])
        return {name for path in paths for name in self._manifest(path).dependencies}

    def _read(self, path: str) -> Manifest:
        if not self._codebase.tree.has(path):
            return Manifest([], [])
        parse = parse_mix_file if path.endswith(".exs") else parse_manifest
        return read_manifest(self._codebase, path, parse) or Manifest([], [])
