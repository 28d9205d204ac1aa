"""`linguist-vendored` and `linguist-generated`, as `.gitattributes` files set them.

They are read from the tree, since git cannot be asked about an earlier commit's attributes
before version 2.40.
"""

import codecs
import re
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import takewhile
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.languages.zones import ATTRIBUTES_FILE

_ZONES = {"linguist-vendored": "vendor", "linguist-generated": "generated"}
_MACRO = "[attr]"
_LINE = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*)"|(\S+))(.*)')

# For each zone that a line speaks of: whether a file is in it, or None to leave that open again.
_Settings = Mapping[str, bool | None]


class _Line(NamedTuple):
    number: int
    segments: Sequence[str]  # of its pattern, from the folder of its file
    settings: _Settings


class _File:
    """The lines of one `.gitattributes`, which may list thousands of generated files."""

    def __init__(self, lines: Iterable[_Line]) -> None:
        self._by_start: dict[tuple[str, ...], list[_Line]] = {}  # by the names before a wildcard
        self._by_name: dict[str, list[_Line]] = {}  # those that only end in a plain name
        for line in lines:
            start = tuple(takewhile(_is_plain, line.segments))
            if not start and _is_plain(line.segments[-1]):
                self._by_name.setdefault(line.segments[-1], []).append(line)
            else:
                self._by_start.setdefault(start, []).append(line)

    def lines_for(self, names: Sequence[str]) -> list[_Line]:
        """Those that match a path with these names, in order."""
        lines = list(self._by_name.get(names[-1], ()))
        for length in range(len(names) + 1):
            lines += self._by_start.get(tuple(names[:length]), ())
        return sorted(line for line in lines if _matches(line.segments, names))


class Attributes:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._macros: dict[str, _Settings] = {}
        self._files: dict[str, _File] = {}  # by folder

    def of(self, path: str) -> _Settings:
        """What is said of the file. A deeper `.gitattributes` wins, and then a later line."""
        settings: dict[str, bool | None] = {}
        names = path.split("/")
        for depth, folder in enumerate(reversed(folders_above(path))):
            if folder not in self._files:
                self._files[folder] = _File(self._read(joined(folder, ATTRIBUTES_FILE)))
            for line in self._files[folder].lines_for(names[depth:]):
                settings.update(line.settings)
        return settings

    def _read(self, path: str) -> list[_Line]:
        """The lines that speak of a zone."""
        if not self._tree.has(path):
            return []
        try:
            text = decode(self._tree.read(path), "surrogateescape")
        except OSError:
            return []  # as for git, the file then says nothing
        lines: list[_Line] = []
        for row in text.split("\n"):
            found = _LINE.match(row)
            if found is None or row.lstrip().startswith(("#", "!")):
                continue
            pattern = found[2] or _unquoted(found[1])
            settings = self._settings(found[3].split())
            if pattern.startswith(_MACRO):
                if path == ATTRIBUTES_FILE:
                    self._macros[pattern.removeprefix(_MACRO)] = settings
            elif settings:
                lines.append(_Line(len(lines), _segments(pattern), settings))
        return lines

    def _settings(self, words: list[str]) -> _Settings:
        settings: dict[str, bool | None] = {}
        for word in words:
            settings.update(self._macros.get(word, {}))
            name, _, value = word.lstrip("-!").partition("=")
            if name not in _ZONES:
                continue
            if word.startswith("!"):
                settings[_ZONES[name]] = None
            else:
                settings[_ZONES[name]] = not word.startswith("-") and value != "false"
        return settings


def _unquoted(text: str) -> str:
    """A pattern that is quoted as in C."""
    data, _ = codecs.escape_decode(text.encode(errors="surrogateescape"), "ignore")
    return data.decode(errors="surrogateescape")


def _segments(pattern: str) -> list[str]:
    """The pattern in `fnmatch`'s notation. One with no slash matches a name in any folder."""
    if "/" not in pattern:
        pattern = "**/" + re.sub(r"\*+", "*", pattern)
    if pattern.endswith("/**"):
        pattern += "/*"
    pattern = re.sub(r"\\([*?\[])", r"[\1]", pattern).replace("\\", "").replace("[^", "[!")
    return pattern.removeprefix("/").split("/")


def _is_plain(segment: str) -> bool:
    return set(segment).isdisjoint("*?[")


def _matches(segments: Sequence[str], names: Sequence[str]) -> bool:
    """Unlike in `.gitignore`, a pattern that matches a folder does not match the files in it."""
    reached = {0}  # how many of the names the segments so far can have taken
    for segment in segments:
        if segment == "**":
            reached = set(range(min(reached), len(names)))
        else:
            ahead = reached - {len(names)}
            reached = {taken + 1 for taken in ahead if fnmatchcase(names[taken], segment)}
        if not reached:
            return False
    return len(names) in reached
