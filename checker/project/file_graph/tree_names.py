"""The names by which a matrix's selectors know the files of a tree. All its matrices share them."""

import contextlib
from collections.abc import Callable, Iterator, Sequence

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import ArchlineError, LimitExceeded
from archline.canonical.base.wording import quote
from archline.checker.files.links import Links
from archline.checker.files.tree import Tree
from archline.checker.matrix.model import Matrix
from archline.checker.matrix.on_files.file_names import FileNames
from archline.checker.matrix.on_files.files import FileFinder
from archline.checker.matrix.selectors import PATH_KINDS


class TreeNames:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._links = Links(tree)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The item of each file."""
        return {path: item for item, path in enumerate(self._tree.paths)}

    @cached_property
    def own(self) -> FileNames:
        return FileNames(self.numbers.items(), self._tree.submodules())

    def spelt_by(self, spelling: Callable[[str], str]) -> FileNames:
        """Each file by another path, such as the one that it had before a change."""
        named = [(spelling(path), item) for path, item in self.numbers.items()]
        return FileNames(named, self._tree.submodules())

    def for_matrix(self, matrix: Matrix, names: Sequence[FileNames] = ()) -> list[FileNames]:
        """`names`, or the tree's own. A file that no selector names also goes by its links."""
        names = list(names or [self.own])
        finder = FileFinder(self._tree.paths, names)
        finder.prepare(matrix)
        if not self._links.real_files:
            return names
        by_path = [use.selector for use in matrix.uses if use.selector.kind in PATH_KINDS]
        named = finder.all_matches(by_path)
        aliases = []
        for alias, real_file in self._links.real_files.items():
            if self.numbers[real_file] not in named:
                aliases.append((alias, self.numbers[real_file]))
        return [*names, FileNames(aliases)]

    def finder_for(self, matrix: Matrix) -> FileFinder:
        """For its selectors by path alone."""
        return FileFinder(self._tree.paths, self.for_matrix(matrix))

    def require_quick(self, matrix: Matrix) -> None:
        """Raises `LimitExceeded`, with its line, for a regex that is too slow on these files."""
        from archline.checker.files.user_patterns import TooSlow

        try:
            self.for_matrix(matrix)
        except TooSlow as slow:
            lines = [use.place.line for use in matrix.uses if use.selector.regex == slow.pattern]
            raise LimitExceeded(_too_slow(slow.pattern), next(iter(lines), 1)) from None


@contextlib.contextmanager
def within_time_limit(matrix: Matrix) -> Iterator[None]:
    """Names the matrix whose regex turns out too slow on a name that only an import has."""
    try:
        yield
    except LimitExceeded as error:
        pattern = getattr(error, "pattern", None)
        if pattern is None:
            raise
        raise ArchlineError(f"{matrix.file}: {_too_slow(pattern)}") from None


def _too_slow(pattern: str) -> str:
    from archline.checker.files.user_patterns import MOST_SECONDS

    return f"the regex {quote(pattern)} ran past the limit of {MOST_SECONDS} seconds"
