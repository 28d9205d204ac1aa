"""The search paths that apply to a file. A header has those of the files that include it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside, folders_above, joined
from archline.checker.languages.api import Codebase
from archline.checker.languages.c.directives import Detail, headers_of
from archline.checker.languages.registry import language_of


class SearchPath(NamedTuple):
    """The folders of the tree that one command searches, in order."""

    for_quotes: tuple[str, ...]
    for_angle_brackets: tuple[str, ...]
    reaches_outside: bool  # it also searches a folder outside the repository
    is_whole: bool  # none of its folders is one that the build makes, or hidden in a file of flags

    def folders(self, *, is_quoted: bool) -> tuple[str, ...]:
        return self.for_quotes if is_quoted else self.for_angle_brackets


class SearchPaths:
    def __init__(self, codebase: Codebase[Detail, str]) -> None:
        self._codebase = codebase
        self.by_file: dict[str, list[SearchPath]] = {}  # a file may be compiled in several ways
        self.by_folder: dict[str, SearchPath] = {}  # for every file below it

    def of(self, path: str) -> Sequence[SearchPath]:
        """Those that the compiler is known to use for a file."""
        own = self.by_file.get(path)
        if own:
            return own
        if self.by_folder:
            for folder in folders_above(path):
                if folder in self.by_folder:
                    return [self.by_folder[folder]]
        return self._inherited.get(path, ())

    @cached_property
    def all_folders(self) -> set[str]:
        """Every folder that a command of the product searches."""
        folders: set[str] = set()
        for search_path in self._compiled_with(are_tests=False):
            folders.update(search_path.for_quotes)
        return folders

    @cached_property
    def _inherited(self) -> dict[str, list[SearchPath]]:
        """By header. One of the product takes none from a test, which may put doubles first."""
        inherited: dict[str, list[SearchPath]] = {}
        for are_tests in (False, True):
            for search_path, files in self._compiled_with(are_tests=are_tests).items():
                for header in self._reached(files, search_path):
                    if not are_tests or self._codebase.is_test(header):
                        inherited.setdefault(header, []).append(search_path)
        return inherited

    def _compiled_with(self, *, are_tests: bool) -> dict[SearchPath, list[str]]:
        files: dict[SearchPath, list[str]] = {}
        for file, search_paths in self.by_file.items():
            if self._codebase.is_test(file) == are_tests:
                for search_path in search_paths:
                    files.setdefault(search_path, []).append(file)
        return files

    def _reached(self, files: list[str], search_path: SearchPath) -> Iterator[str]:
        """The headers that some files include, at any depth."""
        seen = set(files)
        waiting = list(files)
        found_by_header: dict[tuple[str, bool], str | None] = {}
        while waiting:
            file = waiting.pop()
            for name, is_quoted in self._headers_in(file):
                if is_quoted and self._codebase.tree.has(beside(file, name)):
                    header: str | None = beside(file, name)
                else:
                    if (name, is_quoted) not in found_by_header:
                        found_by_header[name, is_quoted] = self._first(name, is_quoted, search_path)
                    header = found_by_header[name, is_quoted]
                if header and header not in seen:
                    seen.add(header)
                    waiting.append(header)
                    yield header

    def _headers_in(self, file: str) -> Iterator[tuple[str, bool]]:
        if language_of(file) == "c":
            for written in self._codebase.parsed(file).imports:
                for header in headers_of(written):
                    yield header.path, header.is_quoted

    def _first(self, name: str, is_quoted: bool, search_path: SearchPath) -> str | None:
        for folder in search_path.folders(is_quoted=is_quoted):
            if self._codebase.tree.has(joined(folder, name)):
                return joined(folder, name)
        return None
