"""Where the compiler looks for each file's headers, by the flags that the tree has on record."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.canonical.jsontext.parsed import ParsedJson
from archline.checker.files.paths import folders_above, is_outside, joined, starting_with
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.c.compiler_flags import (
    RANKS,
    SearchedFolder,
    portable,
    searched_folders,
    split_command,
)
from archline.checker.languages.c.search_paths import SearchPath, SearchPaths
from archline.checker.languages.support.manifests import (
    as_strings,
    read_manifest,
    string_at,
    value_at,
)


class _Command(NamedTuple):
    """An entry of a compilation database. Its paths are those of the machine that wrote it."""

    directory: str
    file: str  # taken from `directory`
    folders: tuple[SearchedFolder, ...]
    has_flags_file: bool


class CompileCommands:
    """Fills a `SearchPaths`."""

    def __init__(self, codebase: AnyCodebase, search_paths: SearchPaths) -> None:
        self._codebase = codebase
        self._search_paths = search_paths

    def read(self, databases: Iterable[str], flags_files: Iterable[str]) -> None:
        for path in databases:
            self._add_database(path)
        for path in flags_files:
            self._add_flags_file(path)

    def _add_flags_file(self, path: str) -> None:
        text = read_manifest(self._codebase, path, decode) or ""
        arguments = [line.strip() for line in text_to_lf(text).split("\n")]
        folder = posixpath.dirname(path)
        command = _Command(".", "", tuple(searched_folders(arguments)), has_flags_file=False)
        search_path = self._search_path(command, lambda each: joined(folder, each))
        self._search_paths.by_folder[folder] = search_path

    def _add_database(self, path: str) -> None:
        commands = read_manifest(self._codebase, path, _parse_database) or []
        mount = self._mount_of(path, commands)
        search_paths: dict[_Command, SearchPath] = {}
        for command in commands:
            file = mount.in_tree(command.file)
            flags = command._replace(file="")
            if flags not in search_paths:
                search_paths[flags] = self._search_path(command, mount.in_tree)
            if self._codebase.tree.has(file):
                known = self._search_paths.by_file.setdefault(file, [])
                if search_paths[flags] not in known:
                    known.append(search_paths[flags])

    def _mount_of(self, database: str, commands: list[_Command]) -> "_Mount":
        """Where the tree lay for whoever wrote a database: the place that fits most files."""
        folders = folders_above(database)
        absolute: Counter[tuple[str, str]] = Counter()
        relative: Counter[str] = Counter()
        for file in dict.fromkeys(command.file for command in commands):
            for folder in folders:
                if not file.startswith("/"):
                    relative[folder] += self._codebase.tree.has(joined(folder, file))
                    continue
                for prefix in reversed(folders_above(file)):
                    if self._codebase.tree.has(joined(folder, file[len(prefix) + 1 :])):
                        absolute[prefix, folder] += 1
        start = max(folders, key=relative.__getitem__)
        if not absolute:
            return _Mount(start, None, "")
        prefix, folder = max(absolute, key=absolute.__getitem__)
        while folder and posixpath.basename(prefix) == posixpath.basename(folder):
            prefix = posixpath.dirname(prefix).rstrip("/")
            folder = posixpath.dirname(folder)
        return _Mount(start, prefix, folder)

    def _search_path(self, command: _Command, in_tree: Callable[[str], str]) -> SearchPath:
        for_quotes = []
        for_angle_brackets = []
        reaches_outside = False
        is_whole = not command.has_flags_file
        for searched in sorted(command.folders, key=lambda each: RANKS.index(each.rank)):
            folder = in_tree(posixpath.normpath(posixpath.join(command.directory, searched.path)))
            if is_outside(folder):
                reaches_outside = True
            elif self._is_tracked(folder):
                for_quotes.append(folder)
                if searched.rank != "quotes only":
                    for_angle_brackets.append(folder)
            else:
                is_whole = False
        return SearchPath(tuple(for_quotes), tuple(for_angle_brackets), reaches_outside, is_whole)

    def _is_tracked(self, folder: str) -> bool:
        if not folder or self._codebase.submodule_holding(folder):
            return True
        return bool(starting_with(self._codebase.tree.paths, f"{folder}/"))


class _Mount(NamedTuple):
    """How the paths of a database map to those of the tree."""

    start: str  # where its relative paths start
    prefix: str | None  # the absolute path that stands for `folder`
    folder: str

    def in_tree(self, path: str) -> str:
        """The result lies outside the root if the path does."""
        if not path.startswith("/"):
            return joined(self.start, path)
        if self.prefix is not None and f"{path}/".startswith(f"{self.prefix}/"):
            return joined(self.folder, path[len(self.prefix) + 1 :])
        return path


def _parse_database(data: bytes) -> list[_Command]:
    parsed = ParsedJson(data, comments=True)
    if not isinstance(parsed.value, list):
        raise InvalidInput("a compilation database must be a list of commands", 1)
    commands = []
    for number, entry in enumerate(parsed.value):
        arguments = _arguments_of(entry)
        if not arguments or not string_at(entry, "file"):
            cause = 'a compile command needs "file", and "arguments" or "command"'
            raise InvalidInput(cause, parsed.line_of((number,)))
        directory = portable(string_at(entry, "directory"))
        file = posixpath.normpath(posixpath.join(directory, portable(string_at(entry, "file"))))
        folders = tuple(searched_folders(arguments[1:]))
        has_flags_file = any(argument.startswith("@") for argument in arguments)
        commands.append(_Command(directory, file, folders, has_flags_file))
    return commands


def _arguments_of(entry: object) -> Sequence[str]:
    return as_strings(value_at(entry, "arguments")) or split_command(string_at(entry, "command"))
