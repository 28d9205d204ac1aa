"""From a tool's name for a file to its path in the tree."""

import posixpath
import re
from collections.abc import Collection, Iterable
from urllib.parse import unquote

from archline.checker.files.paths import folders_above, is_outside
from archline.checker.files.tree import Tree
from archline.checker.outside.runs import LONGEST_URI

_FILE_SCHEME = re.compile(r"file:(?://localhost(?=/)|//(?=/))?", re.IGNORECASE)
_DRIVE = re.compile(r"/?([A-Za-z]:/)")
_MOST_FOLDERS = 40  # that are tried as the place of a run


class Placer:
    """Places the `uris` of one run. `root` is the repository's absolute name.

    Relative ones start from the one of `folders` in which most of them exist. If no absolute one
    lies in the repository, the tool may have run on a copy, as in a container. That copy's root is
    the folder from which most of them name a file here, and `other_root` tells of it.
    """

    def __init__(
        self, tree: Tree, root: str, uris: Collection[str], folders: Iterable[str]
    ) -> None:
        self._tree = tree
        self._root = _plain(root)
        self.other_root = ""
        absolute = sorted(uri for uri in uris if _plain(uri).startswith("/"))
        if absolute and all(is_outside(self._path(_plain(unquote(uri)), "")) for uri in absolute):
            self._find_other_root(absolute)

        relative = set(uris).difference(absolute)
        candidates = [self._path(_plain(unquote(folder)), "") for folder in folders]
        candidates = [*candidates[:_MOST_FOLDERS], ""]
        self._folder = max(candidates, key=lambda folder: self._count_found(relative, folder))

    def path_of(self, uri: str) -> str:
        """The file's path. If there is no such file, it is the likeliest, or an absolute name."""
        return self._existing(uri, self._folder) or self._path(_plain(unquote(uri)), self._folder)

    def _find_other_root(self, uris: list[str]) -> None:
        own_root = self._root
        most = len(uris) // 2
        middle = _plain(unquote(uris[len(uris) // 2]))  # which any majority shares a folder with
        above = sorted({"/", *folders_above(middle)} - {""}, key=len)
        for folder in above[:_MOST_FOLDERS]:
            self._root = folder
            count = self._count_found(uris, "")
            if count > most:
                most = count
                self.other_root = folder
        self._root = self.other_root or own_root

    def _count_found(self, uris: Iterable[str], folder: str) -> int:
        return sum(self._existing(uri, folder) is not None for uri in uris)

    def _existing(self, uri: str, folder: str) -> str | None:
        """A URI is escaped, but Semgrep writes a plain path, in which `%` stands for itself."""
        for name in (unquote(uri, errors="surrogateescape"), uri):
            path = self._path(_plain(name), folder)
            if not is_outside(path) and self._tree.has(path):
                return path
        return None

    def _path(self, name: str, folder: str) -> str:
        if "://" in name:
            return name
        path = posixpath.normpath(posixpath.join(folder, name))
        if path in (".", self._root):
            return ""
        return path.removeprefix(self._root.removesuffix("/") + "/")


def _plain(name: str) -> str:
    """The name with no `file:`, and with `/`. One from Windows starts like `/C:/`."""
    name = name[:LONGEST_URI].replace("\\", "/").replace("\0", "%00")
    scheme = _FILE_SCHEME.match(name)
    if scheme:
        name = name[scheme.end() :]
    drive = _DRIVE.match(name)
    if drive:
        return "/" + drive[1].upper() + name[drive.end() :]
    return name
