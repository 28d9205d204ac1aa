"""The index and a commit, as trees."""

import errno
from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cached_property

from archline.checker.tree import Tree, beside, is_outside, missing
from archline.hooks.git import Git

_LINK, _SUBMODULE = "120000", "160000"
_MOST_LINKS = 40


class _ListedTree(Tree):
    """A tree that git lists as `mode … <tab>path` rows. A row is parsed only when it is read."""

    def __init__(self, git: Git, id_column: int, *listing: str) -> None:
        self._git = git
        self._id_column = id_column
        self._listing = listing

    def list_paths(self) -> Sequence[str]:
        return [row.partition("\t")[2] for row in self._rows]

    def submodules(self) -> Sequence[str]:
        return self._submodules

    def read(self, path: str) -> bytes:
        for _ in range(_MOST_LINKS):
            if not self.has(path):
                raise missing(path)
            fields = self._rows[bisect_left(self.paths, path)].partition("\t")[0].split()
            data = self._git.blob(fields[self._id_column], path)
            if fields[0] != _LINK:
                return data
            path = beside(path, data.decode(errors="surrogateescape"))
            if is_outside(path):
                raise OSError(errno.EACCES, "it leads outside the repository", path)
        raise OSError(errno.ELOOP, "its links form a loop", path)

    @cached_property
    def _submodules(self) -> list[str]:
        return [row.partition("\t")[2] for row in self._rows if row.startswith(_SUBMODULE)]

    @cached_property
    def _rows(self) -> list[str]:
        text = self._git.text(*self._listing)
        rows = self._usable(text.split("\0")[:-1], text)
        if not text.isascii():  # git sorts by bytes, which differs for names that are not UTF-8
            rows.sort(key=lambda row: row.partition("\t")[2])
        return rows

    def _usable(self, rows: list[str], text: str) -> list[str]:
        return rows


class CommitTree(_ListedTree):
    def __init__(self, git: Git, commit: str) -> None:
        super().__init__(git, 2, "ls-tree", "-r", "-z", "--full-tree", commit)


class IndexTree(_ListedTree):
    """`promised` are intent-to-add entries: the index lists them, but a commit leaves them out."""

    def __init__(self, git: Git, promised: Collection[str] = ()) -> None:
        super().__init__(git, 1, "ls-files", "--stage", "-z")
        self._promised = promised

    def _usable(self, rows: list[str], text: str) -> list[str]:
        if not self._promised and " 2\t" not in text and " 3\t" not in text:
            return rows
        # A path in conflict is listed once for each side.
        by_path = {row.partition("\t")[2]: row for row in rows}
        return [row for path, row in by_path.items() if path not in self._promised]
