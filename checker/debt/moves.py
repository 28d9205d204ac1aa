"""Whether a path that is gone has become another one. A vacancy alone shows nothing."""

import posixpath
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from archline.checker.debt import BASELINE_FILE
from archline.checker.debt.likeness import Contents, are_alike, content_key, is_blank, is_telling
from archline.checker.files.globs import is_glob
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.project.file_graph.go_packages import is_package
from archline.checker.project.past import Past, Step, files_at, holds

_Candidates = Iterator[Iterable[str]]  # for each path that is gone, what it may have become
_MOST_CANDIDATES = 100  # of each sort for one path. Trying every pair would be quadratic


class Moves:
    """The moves that led to `tree`. Nothing is asked of `past` about a path that is still there."""

    def __init__(self, tree: Tree, past: Past) -> None:
        self.past = past
        self.contents = Contents()
        self._tree = tree
        self._lines_of = self.contents.lines_of
        self._folder_moves: dict[tuple[str, str], bool] = {}
        self._expected: set[str] = set()
        self._steps_seen: set[Step] = set()

    def is_gone(self, path: str) -> bool:
        return path not in ("", ".") and not holds(self._tree, path)

    def went_lately(self, path: str) -> bool:
        """Whether it is gone, and finding out how takes no search of the commits."""
        return self.is_gone(path) and any(step.removes(path) for step in self.past.recent_steps())

    def expect(self, paths: Iterable[str]) -> None:
        """Have the next search of the commits, if there is one, look for these paths too."""
        self._expected.update(paths)

    def pair_up(self, old_paths: Iterable[str], new_paths: Collection[str]) -> dict[str, str]:
        """Which of `new_paths` each old path that is gone has become. No two become the same."""
        gone = sorted(filter(self.is_gone, old_paths))
        free = set(new_paths)
        pairs: dict[str, str] = {}
        for candidates in (self._renamed_by_git, _namesakes, self._copies, _all_if_few):
            if not gone or not free:
                break
            for old, new_ones in zip(gone, candidates(gone, sorted(free)), strict=True):
                tried = islice(filter(free.__contains__, new_ones), _MOST_CANDIDATES)
                new = next((each for each in tried if self._has_become(old, each)), None)
                if new is not None:
                    pairs[old] = new
                    free.remove(new)
            gone = [old for old in gone if old not in pairs]
        return pairs

    def _removals_of(self, path: str) -> Iterator[Step]:
        return self.past.removals_of(path, self._take_expected())

    def _take_expected(self) -> Iterator[str]:
        """Those of the expected paths, and of their folders, that are gone."""
        while self._expected:
            path = self._expected.pop()
            if self.is_gone(path):
                yield path
                yield from filter(self.is_gone, folders_above(path))

    def _renamed_by_git(self, gone: list[str], free: list[str]) -> _Candidates:
        for old in gone:
            yield (step.renames.new_path(path) for path, step in self._trail(old))

    def _copies(self, gone: list[str], free: list[str]) -> _Candidates:
        by_content: dict[object, list[str]] = {}
        for new in free:
            by_content.setdefault(content_key(self._lines_of(self._tree, new)), []).append(new)
        for old in gone:
            contents = [self._lines_of(step.went, path) for path, step in self._trail(old)]
            keys = map(content_key, filter(None, contents))
            yield chain.from_iterable(by_content.get(key, ()) for key in keys)

    def _has_become(self, old: str, new: str) -> bool:
        """Whether a file or a folder that is gone has moved to `new`, by itself or in a folder."""
        folder_pairs = list(_folder_pairs(old, new))
        if is_package(old) and is_package(new):
            if self._package_has_become(old, new):
                return True
            # Its own folder would count its tests.
            folder_pairs.remove((posixpath.dirname(old), posixpath.dirname(new)))
        elif self._file_has_become(old, new) and not self._is_blank_namesake(old, new):
            return True
        if any(self._folder_has_become(*folders) for folders in folder_pairs):
            return True
        return self._is_namesake_of_unknown_file(old, new)

    def _trail(self, path: str) -> Iterator[tuple[str, Step]]:
        """Each path that git says the file has had and lost, with a step that removed it."""
        paths = [path]
        for each in paths:  # which grows on the way
            for step in self._removals_of(each):
                yield each, step
                if step not in self._steps_seen:  # files that moved together often do so again
                    self._steps_seen.add(step)
                    self.expect(step.renames.values())
                renamed = step.renames.new_path(each)
                if renamed not in paths and self.is_gone(renamed):
                    paths.append(renamed)

    def _file_has_become(self, old: str, new: str) -> bool:
        for path, step in self._trail(old):
            if step.renames.get(path) == new or self._content_shows(path, new, step):
                return True
        return False

    def _is_blank_namesake(self, old: str, new: str) -> bool:
        """Any empty `__init__.py` is like any other, so only its folder shows where it went."""
        if posixpath.basename(old) != posixpath.basename(new):
            return False
        lines = self._lines_of(next(self._removals_of(old)).went, old)
        return lines is not None and is_blank(lines)

    def _content_shows(self, old: str, new: str, step: Step) -> bool:
        """A file that came as `old` went must be much like it, and a later one the very same."""
        if step.went.has(new):
            return False
        old_lines = self._lines_of(step.went, old)
        if old_lines is None:
            return False
        if step.came.has(new):
            return are_alike(old_lines, self._lines_of(step.came, new))
        if not is_telling(old_lines) or old_lines != self._lines_of(self._tree, new):
            return False
        change = self.past.change
        if change is not None and _came_after(new, old, change.before):
            return False
        return not step.before.has(new)

    def _folder_has_become(self, old: str, new: str) -> bool:
        if (old, new) not in self._folder_moves:
            is_vacated = self.is_gone(old) and not is_glob(old)
            self._folder_moves[old, new] = is_vacated and self._half_has_moved(old, new)
        return self._folder_moves[old, new]

    def _half_has_moved(self, old: str, new: str) -> bool:
        """Whether at least half of the files of the folder `old` have their places in `new`."""
        for step in self._removals_of(old):
            files = self._telling_files(old, step)
            moved = 0
            for path in files:
                new_path = joined(new, path.removeprefix(f"{old}/"))
                if self._tree.has(new_path) and self._file_has_become(path, new_path):
                    moved += 1
            if files and 2 * moved >= len(files):
                return True
        return False

    def _package_has_become(self, old: str, new: str) -> bool:
        """Whether at least half of the files of a package are in another, under any names."""
        new_files = set(files_at(self._tree, new))
        others = sorted(new_files)[:_MOST_CANDIDATES]
        for step in self._removals_of(old):
            files = self._telling_files(old, step)
            moved = 0
            for path in files:
                namesake = joined(posixpath.dirname(new), posixpath.basename(path))
                likely = filter(new_files.__contains__, (step.renames.new_path(path), namesake))
                candidates = chain(likely, others)
                if any(self._file_has_become(path, each) for each in candidates):
                    moved += 1
            if files and 2 * moved >= len(files):
                return True
        return False

    def _telling_files(self, old: str, step: Step) -> list[str]:
        """The files that went with a folder. Empty ones are in any, so count only if all are."""
        files = [path for path in files_at(step.went, old) if path != old]
        self.expect(files)
        with_text = [path for path in files if not is_blank(self._lines_of(step.went, path))]
        return with_text or files

    def _is_namesake_of_unknown_file(self, old: str, new: str) -> bool:
        """In a shallow clone or a plain folder, only its name shows that a file's folder moved."""
        folder, name = posixpath.split(old)
        if name != posixpath.basename(new) or not self.is_gone(folder):
            return False
        if any(self._removals_of(old)):
            return False
        base = self.past.history.last_commit()
        if self.past.change is not None:
            base = self.past.change.before
        return base is None or not base.has(BASELINE_FILE) or not _came_after(new, old, base)


def _came_after(new: str, old: str, base: Tree) -> bool:
    """Whether `old` was gone at the base already, and `new` has been added since."""
    return not holds(base, old) and not holds(base, new)


def _namesakes(gone: list[str], free: list[str]) -> _Candidates:
    """Those whose paths end most like the old one come first."""
    by_ending: dict[str, list[str]] = {}
    for new in free:
        for ending in _endings(new):
            by_ending.setdefault(ending, []).append(new)
    for old in gone:
        yield chain.from_iterable(by_ending.get(ending, ()) for ending in _endings(old))


def _endings(path: str) -> list[str]:
    """`a/b/c`, `b/c` and `c`."""
    names = path.split("/")
    return ["/".join(names[start:]) for start in range(len(names))]


def _all_if_few(gone: list[str], free: list[str]) -> _Candidates:
    if len(free) > _MOST_CANDIDATES:
        free = []
    return (free for _ in gone)


def _folder_pairs(old: str, new: str) -> Iterator[tuple[str, str]]:
    """The two paths, and then what is left of them as each name that both end in is taken off."""
    yield old, new
    while old and new and posixpath.basename(old) == posixpath.basename(new):
        old = posixpath.dirname(old.rstrip("/"))
        new = posixpath.dirname(new.rstrip("/"))
        yield old, new
