"""Paths in a tree. They start at the repository root, which is "", and use `/`."""

import errno
import posixpath
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from archline.canonical.base.cached import cached_property

_MOST_LINKS = 40  # on the way to one file, as on Linux
_MOST_TRIED_SINGLY = 2000  # for more paths, it pays to compile a regular expression
_SEARCHES_WORTH_AN_INDEX = 8


class PathList(list[str]):
    """Sorted paths that will be searched often, and so must not change."""

    _searches = 0

    @cached_property
    def text(self) -> str:
        """Each path, with a NUL after it."""
        return "\0".join([*self, ""])

    def ending_in(self, suffixes: tuple[str, ...]) -> list[str]:
        """The paths that have one of the suffixes, such as `.md`, in any case."""
        paths: list[str] = self
        if len(self) > _MOST_TRIED_SINGLY:  # for the rows "hook, 100,000 files"
            endings = "|".join(re.escape(suffix.removeprefix(".")) for suffix in suffixes)
            letters = "".join(suffix[1] + suffix[1].upper() for suffix in suffixes)
            paths = []
            for found in re.finditer(f"\\.(?=[{letters}])(?i:{endings})\0", self.text):
                start = self.text.rfind("\0", 0, found.start()) + 1
                paths.append(self.text[start : found.end() - 1])
        return [path for path in paths if path.lower().endswith(suffixes)]

    @cached_property
    def by_suffix(self) -> dict[str, list[str]]:
        """By the end of the file's name from its last dot, or by "" if it has none."""
        by_ending: defaultdict[str, list[str]] = defaultdict(list)
        for path in self:
            by_ending[path[path.rfind(".") :]].append(path)
        by_suffix: dict[str, list[str]] = {"": []}
        for ending, paths in by_ending.items():
            if ending.startswith(".") and "/" not in ending:
                by_suffix[ending] = paths
            else:
                by_suffix[""] += paths
        return by_suffix

    def likely_to_hold(self, names: Sequence[str]) -> Sequence[str]:
        """In order, at least the paths in which each name is that of a folder or of the file."""
        self._searches += 1
        if self._searches < _SEARCHES_WORTH_AN_INDEX:
            return self
        return min((self._by_name.get(name, ()) for name in names), key=len, default=self)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self:
            for name in set(path.split("/")):
                by_name.setdefault(name, []).append(path)
        return by_name


def joined(folder: str, path: str) -> str:
    """`path` taken from `folder`. The result may lie outside the root."""
    result = posixpath.normpath(posixpath.join(folder, path))
    if result == ".":
        return ""
    return result


def beside(file: str, path: str) -> str:
    """`path` taken from the folder that holds `file`."""
    return joined(posixpath.dirname(file), path)


def is_outside(path: str) -> bool:
    """Whether a normalised path lies outside the root."""
    return path == ".." or path.startswith(("../", "/"))


def folders_above(path: str) -> list[str]:
    """The file's own folder, and then each one up to the root."""
    parts = path.split("/")
    return ["/".join(parts[:length]) for length in reversed(range(len(parts)))]


def route(path: str, link_text: Callable[[str], str | None]) -> Iterator[str]:
    """Each link on the way to `path`, be it to a file or a folder, and then where it ends.

    `link_text` gives what a link holds, and None for any other path. Raises `OSError` on reaching
    a link that leads outside the repository, or round in a loop.
    """
    reached = ""
    names_ahead = path.split("/")
    links_followed = 0
    while names_ahead:
        step = joined(reached, names_ahead.pop(0))
        if is_outside(step):
            raise OSError(errno.EACCES, "it leads outside the repository", path)
        target = link_text(step)
        if target is None:
            reached = step
            continue
        yield step
        links_followed += 1
        if links_followed > _MOST_LINKS:
            cause = f"its links form a loop, or a chain of more than {_MOST_LINKS}"
            raise OSError(errno.ELOOP, cause, path)
        if target.startswith("/"):
            cause = "it leads outside the repository, as any absolute link is taken to"
            raise OSError(errno.EACCES, cause, path)
        names_ahead = target.split("/") + names_ahead
    yield reached


def position_in(ordered: Sequence[str], text: str) -> int | None:
    """Where a sorted list has `text`, or None if it does not."""
    position = bisect_left(ordered, text)
    if position < len(ordered) and ordered[position] == text:
        return position
    return None


def starting_with(ordered: Sequence[str], prefix: str) -> range:
    """The positions in a sorted list of the strings that start with `prefix`."""

    def is_past(text: str) -> bool:
        return not text.startswith(prefix)

    start = bisect_left(ordered, prefix)
    end = bisect_left(ordered, True, lo=start, key=is_past)  # the first that is past them
    return range(start, end)


def spellings_in(ordered: Sequence[str], start: str, ending: str) -> list[str]:
    """The strings of a sorted list that are `start`, and then the ASCII `ending` in any case."""
    # Every spelling sorts between these two. The rows "hook, 100,000 files" ask about each page.
    first = bisect_left(ordered, start + ending.upper())
    if first == bisect_right(ordered, start + ending.lower()):
        return []
    prefixes = [start]
    for letter in ending:
        longer = []
        for prefix in prefixes:
            for spelling in {prefix + letter.lower(), prefix + letter.upper()}:
                position = bisect_left(ordered, spelling)
                if position < len(ordered) and ordered[position].startswith(spelling):
                    longer.append(spelling)
        if not longer:
            return []
        prefixes = longer
    return [prefix for prefix in prefixes if position_in(ordered, prefix) is not None]
