"""The files that git has in a commit or in the index, each with its mode and object id."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import position_in, spellings_in
from archline.checker.files.tree import Listing
from archline.hooks.git.process import Git

LINK_MODE = "120000"
SUBMODULE_MODE = "160000"

_PLAIN_TAGS = ("H", "M")  # of `git ls-files -v`: tracked, and in conflict
_INDEX_ID_OFFSET = len("H 100644 ")
_ROWS_FOR_ONE_SEARCH = 10  # so many are put into a dict in the time that it takes to find one


class GitEntry(NamedTuple):
    """What git has at a path."""

    mode: str
    object_id: str


class GitListing(Listing):
    @abstractmethod
    def entry(self, path: str) -> GitEntry | None:
        """None if `path` is not listed."""

    @abstractmethod
    def paths_with_mode(self, mode: str) -> list[str]:
        """In code point order."""

    def object_ids(self, listed_paths: Sequence[str]) -> Iterator[str]:
        for path in listed_paths:
            entry = self.entry(path)
            assert entry is not None
            yield entry.object_id

    def submodules(self) -> Sequence[str]:
        return self._submodules

    def links(self) -> Sequence[str]:
        return self._links

    @cached_property
    def _links(self) -> list[str]:
        return self.paths_with_mode(LINK_MODE)

    @cached_property
    def _submodules(self) -> list[str]:
        return self.paths_with_mode(SUBMODULE_MODE)


class _PrintedListing(GitListing):
    """A listing that a git command prints, in rows of columns, a tab and the path.

    The mode starts at `mode_offset`, and the id is in the third column. A row is parsed only when
    its entry is asked for.
    """

    def __init__(self, git: Git, command: Sequence[str], mode_offset: int) -> None:
        self._git = git
        self._command = command
        self._mode_offset = mode_offset

    @abstractmethod
    def _list_rows(self) -> list[str]:
        """One row for each of `paths`, in the same order."""

    def entry(self, path: str) -> GitEntry | None:
        position = position_in(self.paths, path)
        if position is None:
            return None
        row = self._rows[position]
        mode, _, _ = row[self._mode_offset :].partition(" ")
        return GitEntry(mode, row.split(maxsplit=3)[2])

    def paths_with_mode(self, mode: str) -> list[str]:
        if f"{mode} " not in self._output:  # which spares "hook, 100,000 files" a look at each row
            return []
        return [_path_in(row) for row in self._rows if row.startswith(mode, self._mode_offset)]

    @cached_property
    def _output(self) -> str:
        return self._git.text(*self._command)

    @cached_property
    def _rows(self) -> list[str]:
        return self._list_rows()


class CommitListing(_PrintedListing):
    """Its columns are mode, type and id."""

    def __init__(self, git: Git, commit: str) -> None:
        super().__init__(git, ("ls-tree", "-r", "-z", "--full-tree", commit), mode_offset=0)

    def list_paths(self) -> Sequence[str]:
        return [_path_in(row) for row in self._rows]

    def _list_rows(self) -> list[str]:
        return _sorted_rows(self._output)


class IndexListing(_PrintedListing):
    """Its columns are tag, mode, id and stage.

    The `intent_to_add` paths are left out: the index has them, but a commit would not.

    Each column has one width, so `itemgetter` can cut every row at the same offset, and no Python
    code runs for each. The benchmark's rows "hook, 100,000 files" need that.
    """

    def __init__(self, git: Git, intent_to_add: Collection[str] = ()) -> None:
        super().__init__(git, ("ls-files", "--stage", "-v", "-z"), mode_offset=2)
        self._intent_to_add = intent_to_add

    def is_assumed_unchanged(self, path: str) -> bool:
        """Whether the file is marked assume-unchanged or skip-worktree."""
        position = position_in(self.paths, path)
        return position is not None and not self._rows[position].startswith(_PLAIN_TAGS)

    def object_ids(self, listed_paths: Sequence[str]) -> Iterator[str]:
        """Far faster than by `entry`, for thousands of pages or source files."""
        if not self._rows:
            return iter(())
        id_of = itemgetter(slice(_INDEX_ID_OFFSET, _tab_offset(self._rows) - len(" 0")))
        if len(listed_paths) * _ROWS_FOR_ONE_SEARCH > len(self._rows):
            rows_by_path = dict(zip(self.paths, self._rows, strict=True))
            return map(id_of, map(rows_by_path.__getitem__, listed_paths))
        positions = map(partial(bisect_left, self.paths), listed_paths)
        return map(id_of, map(self._rows.__getitem__, positions))

    def list_paths(self) -> Sequence[str]:
        if not self._rows:
            return []
        path_of = itemgetter(slice(_tab_offset(self._rows) + 1, None))
        return list(map(path_of, self._rows))

    def _list_rows(self) -> list[str]:
        rows = _sorted_rows(self._output)
        if not self._intent_to_add and not _has_conflicts(self._output):
            return rows
        # A path in conflict is listed once for each side.
        last_row_by_path = {_path_in(row): row for row in rows}
        for path in self._intent_to_add:
            last_row_by_path.pop(path, None)
        return list(last_row_by_path.values())


class ListingBefore(GitListing):
    """The listing `after`, with the change that led to it taken back.

    `old_entries` has what each path that the change edited or deleted was before.
    """

    def __init__(
        self, after: GitListing, old_entries: Mapping[str, GitEntry], added: Collection[str]
    ) -> None:
        self._after = after
        self._old_entries = old_entries
        self._added = added

    def list_paths(self) -> Sequence[str]:
        kept = [path for path in self._after.paths if path not in self._added]
        deleted = [path for path in self._old_entries if not self._after.has(path)]
        return sorted(kept + deleted)

    def has(self, path: str) -> bool:
        """Without making the list, which the rows "hook, 100,000 files" never need."""
        return self.entry(path) is not None

    def spellings(self, start: str, ending: str) -> list[str]:
        """Without making the list, too."""
        paths = self._after.spellings(start, ending) + spellings_in(self._old_paths, start, ending)
        return list(filter(self.has, set(paths)))

    @cached_property
    def _old_paths(self) -> list[str]:
        return sorted(self._old_entries)

    def entry(self, path: str) -> GitEntry | None:
        if path in self._old_entries:
            return self._old_entries[path]
        if path in self._added:
            return None
        return self._after.entry(path)

    def paths_with_mode(self, mode: str) -> list[str]:
        paths: list[str] = []
        for path in {*self._after.paths_with_mode(mode), *self._old_entries}:
            entry = self.entry(path)
            if entry is not None and entry.mode == mode:
                paths.append(path)
        return sorted(paths)


def _sorted_rows(output: str) -> list[str]:
    """The rows that git has printed, in the code point order of their paths."""
    rows = output.split("\0")
    rows.pop()  # the last row ends in a NUL too
    if not output.isascii():  # git sorts by bytes, which differs for names that are not UTF-8
        rows.sort(key=_path_in)
    return rows


def _has_conflicts(index: str) -> bool:
    """Whether any row has the tag of a file in conflict."""
    return index.startswith(("M ", "m ")) or "\0M " in index or "\0m " in index


def _tab_offset(index_rows: list[str]) -> int:
    """Where each row of the index has its tab, between the stage and the path."""
    return index_rows[0].index("\t")


def _path_in(row: str) -> str:
    return row.partition("\t")[2]
