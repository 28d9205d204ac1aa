"""The Go packages of a repository, and what a move makes of each."""

import posixpath
import re
from functools import cache

from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import WrittenImport
from archline.checker.languages.go.manifests import Manifest
from archline.checker.languages.go.resolver import Resolver
from archline.checker.languages.scanner import Scanner
from archline.checker.refactor.moving.move import Move
from archline.checker.refactor.moving.rewriters.go.source import Source

# Keywords, names with a meaning of their own, and the version that may end a path.
_NO_PACKAGE_NAME = re.compile(
    """(?x) break|case|chan|const|continue|default|defer|else|fallthrough|for|func|go|goto|if|import
    |interface|map|package|range|return|select|struct|switch|type|var|main|init|_|v[0-9]+|.*_test"""
)


class Modules:
    """The modules of one tree. A module is known by the folder of its `go.mod`."""

    def __init__(self, scanner: Scanner) -> None:
        self.codebase = scanner.codebase_of("go")
        self.resolve = Resolver(self.codebase).resolve
        self.manifest = cache(self._read_manifest)

    def home_of(self, folder: str) -> str | None:
        for above in folders_above(joined(folder, "go.mod")):
            if self.codebase.tree.has(joined(above, "go.mod")):
                return above
        return None

    def import_path(self, folder: str) -> str:
        home = self.home_of(folder)
        if home is None:
            return folder
        return joined(self.manifest(home).module, folder.removeprefix(home).lstrip("/"))

    def _read_manifest(self, home: str) -> Manifest:
        return Manifest(self.codebase, joined(home, "go.mod"))


class Packages:
    """A package is known by its folder before the move."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self.before = Modules(move.before)
        self.after = Modules(move.unedited)
        self.source = cache(self._read_source)
        self.name_of = cache(self._find_name)
        self.declared_in = cache(self._find_declared)
        self.files: dict[str, list[str]] = {}
        for path in move.files_in("go"):
            self.files.setdefault(posixpath.dirname(path), []).append(path)
        # The Go files that leave a package which stays, or that join one which is there.
        self.strays = [path for path in move.files_in("go") if self._is_a_stray(path)]

    def new_folder(self, folder: str) -> str:
        if self._move.is_of_folder:
            return self._move.new_path(folder)
        if self.files.get(folder) == [self._move.source] and not self.strays:
            return posixpath.dirname(self._move.destination)
        return folder

    def imported_by(self, path: str, written: WrittenImport[None]) -> str | None:
        """The folder that an import names, if that is in the repository, with files or without."""
        for target in self.before.resolve(path, written):
            if target.kind == "file" and target.name.endswith(".go"):
                return posixpath.dirname(target.name)
            if target.expected_at:
                return target.expected_at
        return None

    def _find_name(self, folder: str) -> str:
        """Tests and generators may have another name, so theirs counts last."""
        names = [self.source(path).package for path in self.files.get(folder, ())]
        names = [name.removesuffix("_test") for name in names if name]
        return min(names, key=lambda name: name == "main", default="")

    def _find_declared(self, folder: str) -> set[str]:
        names: set[str] = set()
        for path in self.files[folder]:
            names |= self.source(path).declared
        return names

    def new_name_of(self, folder: str) -> str:
        """A package that is named after its folder stays so, where Go allows that."""
        new_folder = self.new_folder(folder)
        name = self.name_of(folder)
        if name == "main" or name != posixpath.basename(folder):
            return name
        if self.before.home_of(folder) == folder:
            return name  # the module's name ends its path, and that stays
        return name_for(new_folder) or name

    def _is_a_stray(self, path: str) -> bool:
        folder = posixpath.dirname(path)
        new_folder = posixpath.dirname(self._move.new_path(path))
        if folder == new_folder:
            return False
        if new_folder in self.files and not self._move.moves(new_folder):
            return True
        return not self._move.is_of_folder and len(self.files[folder]) > 1

    def _read_source(self, path: str) -> Source:
        return Source(self._move.text(path))


def name_for(folder: str) -> str:
    """The name of a folder, if a package may have it."""
    name = posixpath.basename(folder)
    if name.isidentifier() and not _NO_PACKAGE_NAME.fullmatch(name):
        return name
    return ""
