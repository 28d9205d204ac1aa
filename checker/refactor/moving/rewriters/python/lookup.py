"""Where Python's names lead in one tree, and which of its folders are packages.

A module's *place* is its path less the suffix, and a package's is its folder.
"""

from collections.abc import Iterator
from functools import cache
from posixpath import dirname

from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.python.resolver import Resolver
from archline.checker.languages.scanner import Scanner


class Lookup:
    def __init__(self, scanner: Scanner) -> None:
        self.tree = scanner.tree
        self._codebase = scanner.codebase_of("python")
        self.finder_for = cache(Resolver(self._codebase).finder_for)

    def place_of(self, importer: str, name: str) -> str | None:
        rest = name.lstrip(".")
        if rest == name:
            return self.finder_for(importer).place_of(name)
        levels_up = len(name) - len(rest) - 1
        return joined(dirname(importer), "../" * levels_up + rest.replace(".", "/"))

    def root_of(self, importer: str, name: str) -> str | None:
        """The folder at which an absolute name starts."""
        place = self.place_of(importer, name)
        words = name.replace(".", "/")
        if place is None or name.startswith(".") or not f"/{place}".endswith(f"/{words}"):
            return None
        return place.removesuffix(words).removesuffix("/")

    def packages_around(self, path: str) -> list[str]:
        """The folders above a path that have an `__init__.py`, the outermost last."""
        folders = filter(None, folders_above(path))
        return [folder for folder in folders if self.tree.has(joined(folder, "__init__.py"))]

    def used_as_packages(self) -> Iterator[str]:
        """The folders that imports show to be packages, with an `__init__.py` or not."""
        for path in self._codebase.paths:
            for written in self._codebase.parsed(path).imports:
                name = written.name
                start = name.partition(".")[0] or "." * (len(name) - len(name.lstrip(".")))
                yield self.place_of(path, start) or ""
