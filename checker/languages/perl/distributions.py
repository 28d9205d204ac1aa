"""The distributions and applications of a repository, and the search path of each Perl file."""

import re
from posixpath import basename

from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import Codebase, decode_unicode
from archline.checker.languages.perl.imports import Declaration
from archline.checker.languages.perl.names import PACKAGE
from archline.checker.languages.support.loading.constant_strings import path_of
from archline.checker.languages.support.loading.loads import Load
from archline.checker.languages.support.manifests import read_manifest
from archline.checker.languages.support.places import Manifests

_MANIFESTS = ("/Makefile.PL", "/Build.PL", "/cpanfile", "/dist.ini", "/META.json")
_FOLDERS_OF_TESTS = ("t", "xt")
# All five are alike in this: a name comes after a word such as `requires`, or before a version.
_PREREQUISITE = re.compile(
    rf"""(?x)
      (?: requires | recommends | suggests ) [\s(]++ ['"]? ({PACKAGE})
    | (?<![\w:]) ({PACKAGE}) ['"]? [ \t]*+ (?: => | = | : ) [ \t]*+ ['"]? [>= ]*+ v? \d
    """
)


class Distributions:
    def __init__(self, codebase: Codebase[Load, Declaration]) -> None:
        self._codebase = codebase
        self._manifests = Manifests(codebase, *_MANIFESTS)
        self._prerequisites: dict[str, set[str]] = {}  # by distribution

    def folder_of(self, path: str) -> str:
        """That of the nearest manifest, or else the root."""
        return self._manifests.folder_above(path) or ""

    def working_folders(self, path: str) -> list[str]:
        """Where the file may be run from, from the likeliest."""
        distribution = self.folder_of(path)
        above = folders_above(path)
        return list(dict.fromkeys([distribution, *above[: above.index(distribution)]]))

    def search_path(self, path: str) -> list[str]:
        """The folders that the file names, the one it was found in, and then the usual ones."""
        folders = self.working_folders(path)
        roots = []
        for kind, value in self._codebase.declarations(path):
            if kind == "root":
                roots += [path_of(value, path, folder) for folder in folders]
        own_root = self.root_of(path)
        if own_root is not None:
            roots.append(own_root)
        # `t/lib` is not searched unless a test asks for it, so its doubles hide nothing.
        nearest_first = [*folders[1:], folders[0]]
        nearest_first.sort(key=lambda folder: basename(folder) in _FOLDERS_OF_TESTS)
        libs = [joined(folder, "lib") for folder in nearest_first]
        return list(dict.fromkeys([*roots, *libs, folders[0]]))

    def packages_in(self, path: str) -> list[str]:
        declarations = self._codebase.declarations(path)
        return [value for kind, value in declarations if kind == "package"]

    def prerequisites(self, path: str) -> set[str]:
        """The outside modules that the manifests of a file's distribution ask for."""
        folder = self.folder_of(path)
        if folder not in self._prerequisites:
            names: set[str] = set()
            for manifest in self._manifests.by_folder.get(folder, ()):
                names.update(read_manifest(self._codebase, manifest, _prerequisites_in) or ())
            self._prerequisites[folder] = names
        return self._prerequisites[folder]

    def root_of(self, path: str) -> str | None:
        """`x`, for a file `x/A/B.pm` that declares `A::B`."""
        for package in self.packages_in(path):
            ending = f"/{package.replace('::', '/')}.pm"
            if f"/{path}".endswith(ending):
                return f"/{path}".removesuffix(ending).removeprefix("/")
        return None

    def is_test(self, path: str) -> bool:
        inner = path.removeprefix(self.folder_of(path)).removeprefix("/")
        return inner.partition("/")[0] in _FOLDERS_OF_TESTS or self._codebase.is_test(path)


def _prerequisites_in(data: bytes) -> list[str]:
    text, _ = decode_unicode(data)
    return [found[1] or found[2] for found in _PREREQUISITE.finditer(text)]
