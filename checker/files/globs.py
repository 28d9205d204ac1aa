"""Wildcards, for node ids and for paths. No pattern can make a match backtrack without bound."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from archline.checker.files.paths import starting_with

Matcher = Callable[[str], object]


def literal_prefix(pattern: str) -> str:
    return pattern.partition("*")[0].partition("?")[0]


def is_glob(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern


@lru_cache(maxsize=4096)
def id_matcher(pattern: str) -> Matcher:
    """`*` is any run of characters, and `?` is one."""
    return re.compile(_wildcards(pattern, "."), re.DOTALL).fullmatch


@lru_cache(maxsize=4096)
def path_matcher(pattern: str, *, or_inside: bool = True) -> Matcher:
    """`*` and `?` stay within a segment and `**` crosses them. A folder covers what is in it."""
    end = "(?:/|\\Z)" if or_inside else "\\Z"
    first, *rest = re.split(r"\*\*+", pattern)
    expression, before = _wildcards(first, "[^/]", settle=bool(rest)), first
    for position, piece in enumerate(rest, 1):
        gap = ".*?"
        if piece.startswith("/") and before[-1:] in ("", "/"):
            gap, piece = "(?:[^/]*/)*?", piece[1:]  # `**/` may stand for no folder at all
        if position < len(rest):
            expression += f"(?>{gap}{_wildcards(piece, '[^/]', settle=True)})"
        else:
            expression += gap + _wildcards(piece, "[^/]")
        before = piece
    return re.compile(expression + end, re.DOTALL).match


def _wildcards(pattern: str, character: str, *, settle: bool = False) -> str:
    """Taking the first place where a literal fits is always right, unless it must end the text."""
    first, *rest = (character.join(map(re.escape, part.split("?"))) for part in pattern.split("*"))
    last = "" if settle or not rest else f"{character}*{rest.pop()}"
    return first + "".join(f"(?>{character}*?{part})" for part in rest) + last


def covers(pattern: str, path: str) -> bool:
    """Whether `path` is the file, is in the folder, or matches the glob. "" covers everything."""
    if is_glob(pattern):
        return bool(path_matcher(pattern)(path))
    return pattern in ("", path) or path.startswith(pattern + "/")


def any_covers(patterns: Iterable[str], path: str) -> bool:
    return any(covers(pattern, path) for pattern in patterns)


def covered(pattern: str, paths: Sequence[str]) -> Iterator[str]:
    """Those of the sorted `paths` that `pattern` covers."""
    if is_glob(pattern) or not pattern:
        candidates = map(paths.__getitem__, starting_with(paths, literal_prefix(pattern)))
        return filter(path_matcher(pattern), candidates) if pattern else candidates
    at = bisect_left(paths, pattern)
    itself = [pattern] if at < len(paths) and paths[at] == pattern else []
    return chain(itself, map(paths.__getitem__, starting_with(paths, pattern + "/")))
