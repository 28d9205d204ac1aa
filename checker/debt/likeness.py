"""Comparing files by their lines, as git does to find a rename."""

from collections import Counter

from archline.canonical.base.errors import LimitExceeded
from archline.checker.files.tree import Tree

Lines = Counter[bytes]
_FEWEST_TELLING_LINES = 3


class Contents:
    """The lines of files. Each file is read once."""

    def __init__(self) -> None:
        self._lines: dict[tuple[Tree, str], Lines | None] = {}

    def lines_of(self, tree: Tree, path: str) -> Lines | None:
        """None if it is no file, or cannot be read."""
        if (tree, path) not in self._lines:
            self._lines[tree, path] = _read_lines(tree, path)
        return self._lines[tree, path]


def _read_lines(tree: Tree, path: str) -> Lines | None:
    if not tree.has(path):
        return None
    try:
        return Counter(tree.read(path).splitlines())
    except (OSError, LimitExceeded):
        return None


def content_key(lines: Lines | None) -> object:
    return frozenset((lines or Counter()).items())


def are_alike(first: Lines | None, second: Lines | None) -> bool:
    """Whether the lines that they share are half of the larger, which is what git asks."""
    if first is None or second is None:
        return False
    return 2 * _size(first & second) >= max(_size(first), _size(second))


def is_blank(lines: Lines | None) -> bool:
    return not any(map(bytes.strip, lines or ()))


def is_telling(lines: Lines) -> bool:
    """Whether another file with these lines is a copy. Very short ones are equal by chance."""
    return sum(1 for line in lines if line.strip()) >= _FEWEST_TELLING_LINES


def _size(lines: Lines) -> int:
    return sum((len(line) + 1) * count for line, count in lines.items())
