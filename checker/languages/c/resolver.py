"""Where an `#include` or an `import` leads."""

import posixpath
from collections.abc import Iterable, Sequence
from functools import cached_property

from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import beside, folders_above, is_outside, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport, decode_unicode
from archline.checker.languages.c.compile_commands import CompileCommands, SearchPath
from archline.checker.languages.c.directives import (
    MODULE_FORMS,
    Detail,
    Header,
    header_in,
    headers_of,
)
from archline.checker.languages.c.layout import Layout
from archline.checker.languages.c.macros import Macros
from archline.checker.languages.c.named_modules import NamedModules
from archline.checker.languages.c.search_paths import SearchPaths
from archline.checker.languages.c.system_headers import is_system_header
from archline.checker.languages.registry import language_of


class Resolver:
    def __init__(self, codebase: Codebase[Detail, str]) -> None:
        self._codebase = codebase
        self._layout = Layout(codebase)
        commands = CompileCommands(
            codebase, self._manifests("compile_commands.json"), self._manifests("compile_flags.txt")
        )
        self._search_paths = SearchPaths(codebase, commands)

    def _manifests(self, name: str) -> list[str]:
        files = self._layout.files_called(name)
        return [file for file in files if not self._codebase.is_test(file)]

    @cached_property
    def _modules(self) -> NamedModules:
        return NamedModules(self._codebase)

    def resolve(self, path: str, written: WrittenImport[Detail]) -> list[Target]:
        if written.detail in MODULE_FORMS:
            is_own = written.detail == "own module"
            return [self._modules.resolve(path, written.name, is_own=is_own)]
        targets = []
        for header in headers_of(written) or self._headers_of_macro(path, written.name):
            targets += self._targets_of(path, header)
        return targets

    def _targets_of(self, path: str, header: Header) -> list[Target]:
        name = header.path
        if header.is_quoted:
            place = beside(path, name)
            if self._is_file(place):
                return [] if place == path else [Target("file", place)]
        search_paths = self._search_paths.of(path)
        files = self._search(path, header, search_paths)
        if files:
            return [Target("file", file) for file in files]
        if name.startswith("/") or name[1:3] == ":/":
            return [Target("external", header.name)]
        target = self._by_layout(path, header, search_paths)
        if target.kind == "external" and self._may_be_bundled(path, name, search_paths):
            return [target, Target("unresolved", header.name)]
        return [target]

    def _may_be_bundled(self, path: str, name: str, search_paths: Sequence[SearchPath]) -> bool:
        """Whether only the build knows if `<kiln.h>` is the system's or `libs/kiln/kiln.h`."""
        if search_paths and all(search_path.is_whole for search_path in search_paths):
            return False
        for file in self._layout.files_called(name):
            is_another = file != path and not self._is_double(path, file, name)
            if is_another and self._layout.heads_a_library(name, file):
                return True
        return False

    def _is_file(self, path: str) -> bool:
        return self._codebase.tree.has(path) and not self._codebase.submodule_holding(path)

    def _search(self, path: str, header: Header, search_paths: Sequence[SearchPath]) -> list[str]:
        """The file in the configured folders, or else the one that each command finds."""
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
            if place != path and self._is_file(place) and not self._is_double(path, place, name):
                return place
        return None

    def _is_double(self, importer: str, file: str, name: str) -> bool:
        if name.startswith(".") or not self._layout.is_double(file, name):
            return False
        return not self._codebase.is_test(importer)

    def _by_layout(self, path: str, header: Header, search_paths: Sequence[SearchPath]) -> Target:
        """Where a header leads that is in none of the folders known to be searched."""
        name = posixpath.normpath(header.path)
        searched = list(self._codebase.include_dirs)
        for search_path in search_paths:
            searched += search_path.folders(is_quoted=header.is_quoted)
        if is_outside(name) or header.path.startswith("./"):
            return self._by_relative_path(path, header, searched)

        files = self._namesakes(path, header, name)
        real = [file for file in files if not self._is_double(path, file, name)]
        likely = real
        if not header.is_quoted:
            likely = [file for file in real if self._could_be_meant(path, name, file)]
            if likely and search_paths and all(each.is_whole for each in search_paths):
                return self._against_the_flags(header, likely, search_paths)
        if len(likely) > 1:
            likely = [file for file in likely if self._is_searched(file, name)] or likely
        if len(likely) == 1:
            return Target("file", likely[0])
        if likely:
            return Target("unresolved", header.name)

        in_submodule = self._in_submodule(path, header, searched)
        if in_submodule:
            return in_submodule
        return self._missing(path, header, searched)

    def _namesakes(self, path: str, header: Header, name: str) -> list[str]:
        """The other files whose path ends with a header's name."""
        files = self._layout.files_called(name)
        if not files and header.is_quoted and not is_system_header(name.lower()):
            files = self._layout.files_called_in_any_case(name)
            own = beside(path, name).lower()
            files = [file for file in files if file.lower() == own] or files
        return [file for file in files if file != path]

    def _could_be_meant(self, path: str, name: str, file: str) -> bool:
        if self._is_searched(file, name) and not is_system_header(name):
            return True
        return self._layout.could_be_meant(path, name, file)

    def _is_searched(self, file: str, name: str) -> bool:
        """Whether any command of the product would find a file by this name."""
        return file[: -len(name)].removesuffix("/") in self._search_paths.all_folders

    def _against_the_flags(
        self, header: Header, files: list[str], search_paths: Sequence[SearchPath]
    ) -> Target:
        """For a header that looks like one of `files`, which the compiler is not told to search."""
        name = posixpath.normpath(header.path)
        if is_system_header(name):
            return Target("external", header.name)
        searched = [file for file in files if self._is_searched(file, name)]
        if len(searched) == 1:
            return Target("file", searched[0])  # the flags on record are out of date
        if not searched and any(search_path.reaches_outside for search_path in search_paths):
            return Target("external", header.name)
        return Target("unresolved", header.name)

    def _by_relative_path(self, path: str, header: Header, searched: list[str]) -> Target:
        place = beside(path, header.path)
        submodule = self._submodule_below([posixpath.dirname(path), *searched], header.path)
        if submodule:
            return Target("file", submodule)
        for file in self._layout.files_called_in_any_case(place):
            if file.lower() == place.lower() and header.is_quoted:
                return Target("file", file)
        if is_outside(place) or not header.is_quoted:
            return Target("unresolved", header.name)
        return Target("unresolved", header.name, expected_at=place)

    def _submodule_below(self, folders: Iterable[str], name: str) -> str | None:
        """The submodule that a name leads into, from one of some folders outside it."""
        for folder in folders:
            place = joined(folder, name)
            submodule = self._codebase.submodule_holding(place)
            if submodule and submodule != place and not self._codebase.submodule_holding(folder):
                return submodule
        return None

    def _in_submodule(self, path: str, header: Header, searched: list[str]) -> Target | None:
        name = header.path
        if not self._codebase.tree.submodules() or is_system_header(name):
            return None
        submodule = self._submodule_below([*searched, *folders_above(path)], name)
        submodule = submodule or self._layout.submodule_named_in(name)
        if submodule:
            return Target("file", submodule)
        # A searched folder in a submodule may hold any header.
        holders = set(filter(None, map(self._codebase.submodule_holding, searched)))
        if len(holders) == 1 and header.is_quoted:
            return Target("file", holders.pop())
        if holders:
            return Target("unresolved", header.name)
        return None

    def _missing(self, path: str, header: Header, searched: list[str]) -> Target:
        """A header that no file answers to is the project's if its folder is."""
        if header.is_quoted:
            searched = [*searched, *folders_above(path)]
        places = self._layout.places_for_missing(posixpath.normpath(header.path), searched)
        if len(places) == 1:
            return Target("unresolved", header.name, expected_at=places[0])
        if places or header.form == "embed":
            return Target("unresolved", header.name)
        return Target("external", header.name)

    def _headers_of_macro(self, path: str, macro: str) -> list[Header]:
        """What a macro stands for by the definitions in the headers that a file includes."""
        macros = Macros()
        for file in self._included_by(path):
            try:
                text, _ = decode_unicode(self._codebase.tree.read(file))
            except (OSError, InvalidInput):
                continue  # the include is reported in any case
            if macro in text:
                macros.add_file(text)
        return [header_in(operand) for operand in macros.meaning_of(macro).headers]

    def _included_by(self, path: str) -> list[str]:
        """The file, and the source files that it includes directly."""
        files = [path]
        for written in self._codebase.parsed(path).imports:
            for header in headers_of(written):
                for target in self._targets_of(path, header):
                    if target.kind == "file" and language_of(target.name) == "c":
                        files.append(target.name)
        return list(dict.fromkeys(files))
