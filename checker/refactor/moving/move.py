"""A move as a language's rewriter sees it, and the edits that the rewriter answers with."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.checker.files.moved import MovedTree
from archline.checker.files.paths import starting_with
from archline.checker.files.renames import Renames
from archline.checker.files.tree import Tree
from archline.checker.languages.api import Span, decode_unicode
from archline.checker.languages.dart.generated import ENDINGS
from archline.checker.languages.parsed_files import support_for
from archline.checker.languages.scanner import Scanner
from archline.checker.languages.sources import may_be_source
from archline.checker.refactor.moving.jvm_twins import twin_steps

_TEXTS_KEPT = 64  # a rewriter asks for the same few again and again


class CannotMove(ArchlineError):
    """The move would change what the code means, or nothing can show that it would not."""

    @classmethod
    def at(cls, path: str, line: int, cause: str) -> "CannotMove":
        return cls(f"{path}:{line}: {cause}")


class Edit(NamedTuple):
    """New text for a span of `Move.text(path)`. Each LF in it takes the file's own line end."""

    path: str  # before the move
    span: Span  # an empty one inserts
    text: str


class NewFile(NamedTuple):
    """A file that the move needs, such as the `__init__.py` of a new package."""

    path: str
    text: str


class Vouched(NamedTuple):
    """A link that may come or go, since the rewriter has shown that the code means the same.

    An import of Go, for one, links to every file of a package, whether or not it uses them all.
    """

    path: str  # both are as before the move
    target: str


class Caution(NamedTuple):
    """Something for the user to check, which no import shows."""

    words: str


class Move:
    """`source` is a file or a folder, and `destination` its whole new path.

    `scanner_of` gives a scanner, with the project's settings, for another tree.
    """

    def __init__(
        self, source: str, destination: str, before: Scanner, scanner_of: Callable[[Tree], Scanner]
    ) -> None:
        self.source = source
        self.destination = destination
        self.before = before
        self.tree = before.tree
        self.is_of_folder = not self.tree.has(source)
        self.scanner_of = scanner_of
        self.text = lru_cache(_TEXTS_KEPT)(self._read_text)

    @cached_property
    def steps(self) -> dict[str, str]:
        """The new path of the source, and before that of all that belongs with it."""
        steps = twin_steps(self.tree, self.source, self.destination)
        if not self.is_of_folder:
            for old, new in zip(_sidecars(self.source), _sidecars(self.destination), strict=False):
                if self.tree.has(old):
                    steps[old] = new
        return steps | {self.source: self.destination}

    @cached_property
    def renames(self) -> Renames:
        """The new path of each file that moves, by its old one."""
        if not self.is_of_folder:
            return Renames(self.steps)
        paths = self.tree.paths
        files = list(filter(self.tree.has, self.steps))
        for folder in self.steps:
            files += [paths[position] for position in starting_with(paths, f"{folder}/")]
        return Renames({path: self.new_path(path) for path in files})

    def new_path(self, path: str) -> str:
        """Where a file or a folder will be, whether it moves or not."""
        for folder in self._folders:
            if path.startswith(f"{folder}/"):
                return self.steps[folder] + path.removeprefix(folder)
        return self.steps.get(path, path)

    @cached_property
    def _folders(self) -> list[str]:
        """Those that move whole, and the source."""
        return [old for old in self.steps if old == self.source or not self.tree.has(old)]

    def moves(self, path: str) -> bool:
        return self.new_path(path) != path

    def language_of(self, path: str) -> str:
        """The key of a file's language, or "" if it is in none that is read."""
        kind = may_be_source(path) and self.before.sources.kind_of(path)
        return (kind and kind.language) or ""

    def files_in(self, language: str) -> list[str]:
        """A language's files, of every zone and by their old paths, with its `#!` scripts."""
        return self._files_by_language.get(language, [])

    @cached_property
    def source_files(self) -> list[str]:
        """The files of every language that is read."""
        return sorted(path for files in self._files_by_language.values() for path in files)

    def _read_text(self, path: str) -> str:
        """A file's text before the move, as its language reads it: no BOM, and LF for CRLF.

        A binary file has none. If it is source code, `obstacles` has seen that it does not matter.
        """
        try:
            return self.decoded(path, self.tree.read(path))
        except InvalidInput:
            return ""

    def decoded(self, path: str, data: bytes) -> str:
        language = self.language_of(path)
        if language:
            text, _ = support_for(language).decode(data)
        else:
            text, _ = decode_unicode(data)
        return text

    @cached_property
    def unedited(self) -> Scanner:
        """A scanner of the tree in which the files have moved, and none is rewritten yet."""
        return self.scanner_of(MovedTree(self.tree, self.renames))

    @cached_property
    def _files_by_language(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        links = set(self.tree.links())
        for path in self.before.sources.candidates:
            language = self.language_of(path)
            if language and path not in links:
                files.setdefault(language, []).append(path)
        return files


def _sidecars(file: str) -> list[str]:
    """What belongs with a file: Godot's notes, Python's stub, and Dart's generated parts."""
    paths = [f"{file}.uid", f"{file}.import"]
    if file.endswith(".py"):
        paths.append(f"{file}i")
    if file.endswith(".dart"):
        paths += [file.removesuffix(".dart") + ending for ending in ENDINGS]
    return paths


Change = Edit | NewFile | Vouched | Caution
# It gives the edits for its language's files and manifests, or raises `CannotMove`.
Rewriter = Callable[[Move], Iterable[Change]]
