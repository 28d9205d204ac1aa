"""The package that a file gets from its new folder."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.wording import quote
from archline.checker.files.paths import folders_above
from archline.checker.languages.support.names.dotted_names import qualified
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters.jvm.source import JAVA_KEYWORDS
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of, is_inside

CUSTOMARY_ROOT = re.compile(r"(?:.*/)?src/[^/]+/(?:java\d*|kotlin)")


class Root(NamedTuple):
    """A folder in which the folders of packages start."""

    folder: str
    package: str  # its own. Kotlin's custom is to leave out the words that all packages share


class Roots:
    def __init__(self, move: Move, packages: Mapping[str, str]) -> None:
        self._move = move
        self._packages = packages  # by file

    def new_package(self, path: str) -> str:
        """A package that did not agree with its folder stays as it is."""
        package = self._packages[path]
        folder, new_folder = folders_of(self._move, path)
        own = self._root_of(path)
        if own is None or folder == new_folder:
            return package
        if self._move.is_of_folder and self._move.moves(own.folder):
            return package
        root = self._root_around(self._move.new_path(path), own)
        if root is None:
            if not package or f"/{new_folder}".endswith("/" + package.replace(".", "/")):
                return package
            cause = f"{new_folder or '.'} is below no source root, so it would give no package"
            raise CannotMove.at(path, 1, cause)
        words = list(filter(None, new_folder.removeprefix(root.folder).split("/")))
        for word in words:
            if not word.isidentifier() or word in JAVA_KEYWORDS:
                raise CannotMove.at(path, 1, f"a package's name cannot have {quote(word)} in it")
        return qualified(root.package, *words)

    def _root_of(self, path: str) -> Root | None:
        """The root that a file's package shows, if its last words are those of its folder."""
        folder = posixpath.dirname(path)
        root = _shown_by(folder, self._packages[path])
        if root.folder != folder or root in self._known or CUSTOMARY_ROOT.fullmatch(folder):
            return root
        if not root.package and path.endswith(".java"):
            return root
        return None

    def _root_around(self, new_path: str, own: Root) -> Root | None:
        for folder in folders_above(new_path):
            if folder == own.folder:
                return own
            known = [root for root in self._known if root.folder == folder]
            if CUSTOMARY_ROOT.fullmatch(folder):
                return next(iter(known), Root(folder, own.package))
            # A file that has strayed from its package's folder shows a root that is none.
            if known and (not known[0].package or not is_inside(new_path, own.folder)):
                return known[0]
        return None

    @cached_property
    def _known(self) -> list[Root]:
        """Those that files show, the commonest first."""
        counts: Counter[Root] = Counter()
        for path, package in self._packages.items():
            folder = posixpath.dirname(path)
            root = _shown_by(folder, package)
            if root.folder != folder or (package and CUSTOMARY_ROOT.fullmatch(folder)):
                counts[root] += 1
        return [root for root, _ in counts.most_common()]


def _shown_by(folder: str, package: str) -> Root:
    folders = folder.split("/")
    words = package.split(".")
    while folders and words and folders[-1] == words[-1]:
        if CUSTOMARY_ROOT.fullmatch("/".join(folders)):
            break
        folders.pop()
        words.pop()
    return Root("/".join(folders), ".".join(words))
