"""Paths in a tree. They start at the repository root, which is "", and use `/`."""

import posixpath
from bisect import bisect_left
from collections.abc import Sequence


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
