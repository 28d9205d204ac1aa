"""Finding a header: as the compiler would, and failing that by the layout of the tree."""

import posixpath
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside, folders_above, is_outside, joined
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.c.directives import Detail, Header
from archline.checker.languages.c.layout import Layout, folder_to_search, is_in_reach
from archline.checker.languages.c.search_paths import SearchPath, SearchPaths
from archline.checker.languages.c.submodules import in_submodule, submodule_below
from archline.checker.languages.c.system_headers import is_system_header

if TYPE_CHECKING:
    from archline.checker.languages.c.dependencies import Dependencies

_PACKAGE_MANIFESTS = ("vcpkg.json", "conanfile.txt", "conanfile.py")


class Headers:
    def __init__(self, codebase: Codebase[Detail, str]) -> None:
        self._codebase = codebase
        self._layout = Layout(codebase)
        self._search_paths = SearchPaths(codebase)
        databases = self._manifests("compile_commands.json")
        flags_files = self._manifests("compile_flags.txt")
        if databases or flags_files:  # few trees have any, so their reader is imported late
            from archline.checker.languages.c.compile_commands import CompileCommands

            CompileCommands(codebase, self._search_paths).read(databases, flags_files)

    def _manifests(self, name: str) -> list[str]:
        """Those of the product. A link usually leads to a build's folder, which git ignores."""
        files = []
        for file in self._layout.files_called(name):
            if not self._codebase.is_test(file) and file not in self._codebase.tree.links():
                files.append(file)
        return files

    @cached_property
    def _dependencies(self) -> "Dependencies | None":
        manifests = [file for name in _PACKAGE_MANIFESTS for file in self._manifests(name)]
        if not manifests:
            return None
        from archline.checker.languages.c.dependencies import Dependencies  # few trees need it

        return Dependencies(self._codebase, manifests)

    def view_of(self, path: str) -> Hashable:
        """All that matters about an importer, but for its own name."""
        folder, _, name = path.rpartition("/")
        search_paths = tuple(self._search_paths.of(path))
        return folder, self._codebase.is_test(path), name.endswith(".ino"), search_paths

    def resolve(self, path: str, header: Header) -> list[Target]:
        name = header.path
        if header.is_quoted:
            place = beside(path, name)
            if self._layout.has(place):
                return [] if place == path else [Target("file", place)]
        search_paths = self._search_paths.of(path)
        files = self._search(path, header, search_paths)
        if files:
            return [Target("file", file) for file in files]
        if name.startswith("/") or name[1:3] == ":/":
            return [Target("external", header.name)]
        if self._is_a_dependencys(path, header):
            submodule = submodule_below(self._codebase, folders_above(path), name)
            return [Target("file", submodule) if submodule else Target("external", header.name)]
        target = self._by_layout(path, header, search_paths)
        is_in_doubt = target.kind == "external" and not _are_whole(search_paths)
        if is_in_doubt and self._layout.may_be_bundled(path, name):
            return [target, Target("unresolved", header.name)]
        return [target]

    def _is_a_dependencys(self, path: str, header: Header) -> bool:
        """Whether a header is a required library's, and any file of its name is a stranger."""
        name = posixpath.normpath(header.path)
        if self._dependencies is None or (header.is_quoted and "/" not in name):
            return False
        if not self._dependencies.provide(path, name):
            return False
        for file in self._layout.namesakes(path, name, is_quoted=header.is_quoted):
            if self._is_searched(file, name) or is_in_reach(path, file, name):
                return False
        return True

    def _search(self, path: str, header: Header, search_paths: Sequence[SearchPath]) -> list[str]:
        """The file in the configured folders, or else the one that each command finds."""
        if not self._layout.may_have(header.path):
            return []
        configured = self._first_in(self._codebase.include_dirs, path, header)
        if configured:
            return [configured]
        files = []
        for search_path in search_paths:
            file = self._first_in(search_path.folders(is_quoted=header.is_quoted), path, header)
            if file and file not in files:
                files.append(file)
        return files

    def _first_in(self, folders: Sequence[str], path: str, header: Header) -> str | None:
        name = header.path
        places = [joined(folder, name) for folder in folders]
        if header.form == "next" and path in places:
            places = places[places.index(path) :]
        for place in places:
            is_another = place != path and self._layout.has(place)
            if is_another and not self._layout.is_double(path, place, name):
                return place
        return None

    def _by_layout(self, path: str, header: Header, search_paths: Sequence[SearchPath]) -> Target:
        """Where a header leads that is in none of the folders known to be searched."""
        name = posixpath.normpath(header.path)
        searched = list(self._codebase.include_dirs)
        for search_path in search_paths:
            searched += search_path.folders(is_quoted=header.is_quoted)
        if is_outside(name) or header.path.startswith("./"):
            return self._by_relative_path(path, header, searched)

        files = self._layout.namesakes(path, name, is_quoted=header.is_quoted)
        if files and self._is_written_by_the_build(path, name, search_paths):
            return Target("external", header.name)
        if not header.is_quoted:
            files = [file for file in files if self._could_be_meant(path, name, file)]
            if files and _are_whole(search_paths):
                return self._against_the_flags(header, files, search_paths)
        if len(files) > 1:
            files = [file for file in files if self._is_searched(file, name)] or files
            files = self._layout.distinct(files)
        if len(files) == 1:
            return Target("file", files[0])
        if files:
            return Target("unresolved", header.name)
        target = in_submodule(self._codebase, path, header, searched)
        return target or self._missing(path, header, searched)

    def _is_written_by_the_build(
        self, path: str, name: str, search_paths: Sequence[SearchPath]
    ) -> bool:
        """Whether a header comes from a template, whatever namesakes it has in other folders."""
        if not self._layout.is_generated(name):
            return False
        if self._layout.has_template(beside(path, name)):
            return True
        return bool(search_paths) and not _are_whole(search_paths)

    def _could_be_meant(self, path: str, name: str, file: str) -> bool:
        if self._is_searched(file, name) and not is_system_header(name):
            return True
        return self._layout.could_be_meant(path, name, file)

    def _is_searched(self, file: str, name: str) -> bool:
        """Whether any command of the product would find a file by this name."""
        return folder_to_search(file, name) in self._search_paths.all_folders

    def _against_the_flags(
        self, header: Header, files: list[str], search_paths: Sequence[SearchPath]
    ) -> Target:
        """For a header that looks like one of `files`, which the compiler is not told to search."""
        name = posixpath.normpath(header.path)
        if is_system_header(name):
            return Target("external", header.name)
        searched = self._layout.distinct([file for file in files if self._is_searched(file, name)])
        if len(searched) == 1:
            return Target("file", searched[0])  # the flags on record are out of date
        if not searched and any(search_path.reaches_outside for search_path in search_paths):
            return Target("external", header.name)
        return Target("unresolved", header.name)

    def _by_relative_path(self, path: str, header: Header, searched: list[str]) -> Target:
        folders = [posixpath.dirname(path), *searched]
        submodule = submodule_below(self._codebase, folders, header.path)
        if submodule:
            return Target("file", submodule)
        place = beside(path, header.path)
        if is_outside(place) or not header.is_quoted:
            return Target("unresolved", header.name)
        file = self._layout.in_any_case(place)
        if file:
            return Target("file", file)
        return Target("unresolved", header.name, expected_at=place)

    def _missing(self, path: str, header: Header, searched: list[str]) -> Target:
        """A header that no file answers to is the project's if its folder is."""
        if header.is_quoted:
            searched = [*searched, *folders_above(path)]
        places = self._layout.places_for_missing(path, posixpath.normpath(header.path), searched)
        places = self._layout.distinct(places)
        if len(places) == 1:
            return Target("unresolved", header.name, expected_at=places[0])
        if places or header.form == "embed":
            return Target("unresolved", header.name)
        return Target("external", header.name)


def _are_whole(search_paths: Sequence[SearchPath]) -> bool:
    """Whether every folder of the repository that the compiler searches is known."""
    return bool(search_paths) and all(search_path.is_whole for search_path in search_paths)
