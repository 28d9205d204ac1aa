"""The index and a commit, as trees."""

import errno
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import cached_property
from operator import itemgetter

from archline.checker.files.paths import is_outside, joined
from archline.checker.files.tree import Tree, missing
from archline.hooks.git.process import Git

_LINK, _SUBMODULE = "120000", "160000"
_MOST_LINKS = 40


class ListedTree(Tree):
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
        return self._blob(self.resolved(path))

    def content_id(self, path: str) -> str | None:
        at = bisect_left(self.paths, path)
        if at == len(self.paths) or self.paths[at] != path:
            return None
        fields = self._rows[at].partition("\t")[0].split()
        return None if fields[0] == _LINK else fields[self._id_column]

    def resolved(self, path: str) -> str:
        """The file that `path` is, or that its links lead to. Raises `OSError` if there is none."""
        if not self.has(path):
            raise missing(path)
        *_, end = self._route(path)
        if not self.has(end):
            raise OSError(errno.ENOENT, "it is a link to a file that git does not track", path)
        return end

    def links_through(self, paths: Set[str], wanted: Callable[[str], bool]) -> set[str]:
        """The `wanted` links whose way leads through one of `paths`."""
        found = set()
        for link in filter(wanted, self._with_mode(_LINK)):
            with suppress(OSError):  # a broken link is reported when it is read
                if not paths.isdisjoint(self._route(link)):
                    found.add(link)
        return found

    def _route(self, path: str) -> Iterator[str]:
        """Each link on the way, be it to a file or a folder, and then where the way ends."""
        here, ahead, links = "", path.split("/")[::-1], 0
        while ahead:
            step = joined(here, ahead.pop())
            if is_outside(step):
                raise OSError(errno.EACCES, "it leads outside the repository", path)
            if not self.has(step) or self._fields(step)[0] != _LINK:
                here = step
                continue
            yield step
            links += 1
            if links > _MOST_LINKS:
                raise OSError(errno.ELOOP, "its links form a loop", path)
            target = self._blob(step).decode(errors="surrogateescape")
            ahead += ["/"] if target.startswith("/") else target.split("/")[::-1]
        yield here

    def _blob(self, path: str) -> bytes:
        return self._git.blob(self._fields(path)[self._id_column], path)

    def _fields(self, path: str) -> list[str]:
        return self._rows[bisect_left(self.paths, path)].partition("\t")[0].split()

    @cached_property
    def _submodules(self) -> list[str]:
        return self._with_mode(_SUBMODULE)

    def _with_mode(self, mode: str) -> list[str]:
        if f"{mode} " not in self._text:
            return []
        return [row.partition("\t")[2] for row in self._rows if row.startswith(mode)]

    @cached_property
    def _text(self) -> str:
        return self._git.text(*self._listing)

    @cached_property
    def _rows(self) -> list[str]:
        text = self._text
        rows = self._usable(text.split("\0")[:-1], text)
        if not text.isascii():  # git sorts by bytes, which differs for names that are not UTF-8
            rows.sort(key=lambda row: row.partition("\t")[2])
        return rows

    def _usable(self, rows: list[str], text: str) -> list[str]:
        return rows


class CommitTree(ListedTree):
    def __init__(self, git: Git, commit: str) -> None:
        super().__init__(git, 2, "ls-tree", "-r", "-z", "--full-tree", commit)


class IndexTree(ListedTree):
    """`promised` are intent-to-add entries: the index lists them, but a commit leaves them out."""

    def __init__(self, git: Git, promised: Collection[str] = ()) -> None:
        super().__init__(git, 1, "ls-files", "--stage", "-z")
        self._promised = promised

    def list_paths(self) -> Sequence[str]:
        # What stands before the path has one width here, and slicing is far quicker.
        start = self._rows[0].index("\t") + 1 if self._rows else 0
        return list(map(itemgetter(slice(start, None)), self._rows))

    def _usable(self, rows: list[str], text: str) -> list[str]:
        if not self._promised and " 2\t" not in text and " 3\t" not in text:
            return rows
        # A path in conflict is listed once for each side.
        by_path = {row.partition("\t")[2]: row for row in rows}
        return [row for path, row in by_path.items() if path not in self._promised]


class IndexBefore(ListedTree):
    """The commit that a staged change starts from: the index, with that change taken back."""

    def __init__(
        self, git: Git, index: IndexTree, old_entries: Mapping[str, str], added: Collection[str]
    ) -> None:
        super().__init__(git, 1)
        self._index, self._old_entries, self._added = index, old_entries, added

    def list_paths(self) -> Sequence[str]:
        paths = [path for path in self._index.paths if path not in self._added]
        return sorted(paths + [path for path in self._old_entries if not self._index.has(path)])

    def has(self, path: str) -> bool:
        return path in self._old_entries or (path not in self._added and self._index.has(path))

    def content_id(self, path: str) -> str | None:
        if path not in self._old_entries:
            return None if path in self._added else self._index.content_id(path)
        mode, object_id = self._fields(path)
        return None if mode == _LINK else object_id

    def _fields(self, path: str) -> list[str]:
        old = self._old_entries.get(path)
        return old.split() if old else self._index._fields(path)

    def _with_mode(self, mode: str) -> list[str]:
        candidates = {*self._index._with_mode(mode), *self._old_entries}
        return sorted(p for p in candidates if self.has(p) and self._fields(p)[0] == mode)
