"""`linguist-vendored` and `linguist-generated`, as `.gitattributes` files set them.

They are read from the tree, since git cannot be asked about an earlier commit's attributes
before version 2.40.
"""

import codecs
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import joined
from archline.checker.files.tree import Tree
from archline.checker.languages.zones import ATTRIBUTES_FILE

_ZONES = {"linguist-vendored": "vendor", "linguist-generated": "generated"}
_MACRO = "[attr]"
# Only these are blanks to git. A no-break space is part of a word.
_LINE = re.compile(r'[ \t\r]*(?:"((?:[^"\\]|\\.)*)"|([^ \t\r]+))(.*)')
_WORD = re.compile(r"[^ \t\r]+")
_ATTRIBUTE = re.compile(r"[-!]?[\w.][\w.-]*(?:=.*)?", re.ASCII)
# Git LFS writes a space as `[[:space:]]`.
_CLASSES = {
    "[:space:]": " \t",
    "[:blank:]": " \t",
    "[:digit:]": "0-9",
    "[:xdigit:]": "0-9A-Fa-f",
    "[:lower:]": "a-z",
    "[:upper:]": "A-Z",
    "[:alpha:]": "A-Za-z",
    "[:alnum:]": "0-9A-Za-z",
}

# For each zone that a line speaks of: whether a file is in it, or None to leave that open again.
_Settings = Mapping[str, bool | None]


class _Line(NamedTuple):
    number: int
    segments: Sequence[str]  # of its pattern, from the folder of its file
    settings: _Settings


_ByName = dict[str | None, list[_Line]]


class _File:
    """The lines of one `.gitattributes`, which may list thousands of generated files."""

    def __init__(self, lines: Iterable[_Line]) -> None:
        # By the plain folders that a pattern starts with, and then by its last name if that is
        # plain too, or else by None.
        self._lines: dict[tuple[str, ...], _ByName] = {}
        for line in lines:
            *folders, name = line.segments
            by_name = self._lines.setdefault(tuple(takewhile(_is_plain, folders)), {})
            by_name.setdefault(name if _is_plain(name) else None, []).append(line)

    def lines_around(self, folders: Sequence[str]) -> list[_ByName]:
        """Those that may match a file in the folder with these names."""
        starts = [tuple(folders[:length]) for length in range(len(folders) + 1)]
        return [self._lines[start] for start in starts if start in self._lines]


class _InForce(NamedTuple):
    """What one `.gitattributes` may say of the files in some folder."""

    depth: int  # of the folder that holds it
    lines: list[_ByName]


class Attributes:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._macros: dict[str, _Settings] = {}
        # Both take a folder.
        self._file_in = cache(self._read_file_in)
        self._in_force = cache(self._find_in_force)

    def of(self, path: str) -> _Settings:
        """What is said of the file. A deeper `.gitattributes` wins, and then a later line."""
        settings: dict[str, bool | None] = {}
        folder, _, name = path.rpartition("/")
        for depth, tables in self._in_force(folder):
            lines: list[_Line] = []
            for by_name in tables:
                lines += by_name.get(name, ())
                lines += by_name.get(None, ())
            for line in sorted(lines):
                # The last segment alone rules out most files, and is quick to try.
                is_likely = fnmatchcase(name, line.segments[-1])
                if is_likely and _matches(line.segments, path.split("/")[depth:]):
                    settings.update(line.settings)
        return settings

    def _find_in_force(self, folder: str) -> list[_InForce]:
        """The outermost first."""
        names = folder.split("/") if folder else []
        in_force = []
        for depth in range(len(names) + 1):
            lines = self._file_in("/".join(names[:depth])).lines_around(names[depth:])
            if lines:
                in_force.append(_InForce(depth, lines))
        return in_force

    def _read_file_in(self, folder: str) -> _File:
        return _File(self._read(joined(folder, ATTRIBUTES_FILE)))

    def _read(self, path: str) -> list[_Line]:
        """The lines that speak of a zone."""
        if not self._tree.has(path):
            return []
        try:
            # Git reads no UTF-16, and so such a file must take no code out of the check.
            text = self._tree.read(path).decode("utf-8-sig", "surrogateescape")
        except (OSError, InvalidInput):
            return []  # as for git, the file then says nothing
        rows = list(_rows_of(text))
        for pattern, words in rows:  # a macro also holds above its definition
            if pattern.startswith(_MACRO) and path == ATTRIBUTES_FILE:
                self._macros[pattern.removeprefix(_MACRO)] = self._settings(words)
        lines: list[_Line] = []
        for pattern, words in rows:
            settings = self._settings(words)
            if settings and not pattern.startswith(_MACRO):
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


def _rows_of(text: str) -> Iterator[tuple[str, list[str]]]:
    """The pattern and the attributes of each line that git accepts.

    One bad name spoils its line, as the `#` of a comment at the end does.
    """
    for row in text.split("\n"):
        found = _LINE.match(row)
        if found is None or row.lstrip().startswith(("#", "!")):
            continue
        words = _WORD.findall(found[3])
        if all(map(_ATTRIBUTE.fullmatch, words)):
            yield found[2] or _unquoted(found[1]), words


def _unquoted(text: str) -> str:
    """A pattern that is quoted as in C."""
    with warnings.catch_warnings(action="ignore"):  # about an escape that C does not have
        data, _ = codecs.escape_decode(text.encode(errors="surrogateescape"), "ignore")
    return data.decode(errors="surrogateescape")


def _segments(pattern: str) -> list[str]:
    """The pattern in `fnmatch`'s notation. One with no slash matches a name in any folder."""
    if "/" not in pattern:
        pattern = "**/" + re.sub(r"\*+", "*", pattern)
    if pattern.endswith("/**"):
        pattern += "/*"
    for name, members in _CLASSES.items():
        pattern = pattern.replace(name, members)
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
