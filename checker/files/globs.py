"""Wildcards, for node ids and for paths.

No pattern can make a match backtrack without bound. What follows a star is taken at the first
place where it fits, in an atomic group `(?>...)`, which is never tried again. That loses no match,
since the next star can take up the rest. Only the last part, which must reach the end of the
text, may try every place.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from archline.checker.files.paths import PathList, position_in, starting_with

Matcher = Callable[[str], object]  # its result is true for a match

_MOST_CACHED_MATCHERS = 4096

_ANY_CHARACTER = "."
_ANY_BUT_SLASH = "[^/]"
_ANY_TEXT = ".*?"
_ANY_FOLDERS = "(?:[^/]*/)*?"  # or none at all
_END_OF_PATH = r"\Z"
_END_OF_SEGMENT = r"(?:/|\Z)"


def literal_prefix(pattern: str) -> str:
    """What stands before the first wildcard."""
    before_star = pattern.partition("*")[0]
    return before_star.partition("?")[0]


def is_glob(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern


def fixed_part(pattern: str) -> str:
    """A plain path itself, or the folders of a glob that come before its first wildcard."""
    if is_glob(pattern):
        return literal_prefix(pattern).rpartition("/")[0]
    return pattern


@lru_cache(maxsize=_MOST_CACHED_MATCHERS)
def id_matcher(pattern: str) -> Matcher:
    """A matcher of whole ids, in which `*` is any run of characters and `?` is one."""
    return re.compile(id_expression(pattern), re.DOTALL).fullmatch


def id_expression(pattern: str) -> str:
    """The regular expression for a pattern for ids, less what marks its end."""
    return _translate(pattern, _ANY_CHARACTER, is_last=True)


@lru_cache(maxsize=_MOST_CACHED_MATCHERS)
def path_matcher(pattern: str, *, or_inside: bool = True) -> Matcher:
    """A matcher of paths, in which `*` and `?` stay within a segment and `**` crosses segments.

    With `or_inside`, a pattern that matches a folder also matches what is in it.
    """
    expression = path_expression(pattern)
    if or_inside:
        expression += _END_OF_SEGMENT
    else:
        expression += _END_OF_PATH
    return re.compile(expression, re.DOTALL).match


def covers(pattern: str, path: str) -> bool:
    """Whether `path` is the file, is in the folder, or matches the glob. "" covers everything."""
    if is_glob(pattern):
        return bool(path_matcher(pattern)(path))
    return pattern in ("", path) or path.startswith(pattern + "/")


def any_covers(patterns: Iterable[str], path: str) -> bool:
    return any(covers(pattern, path) for pattern in patterns)


def covers_any(patterns: Iterable[str], paths: Sequence[str]) -> bool:
    """Whether one of the patterns covers one of the sorted `paths`."""
    return any(any(covered(pattern, paths)) for pattern in patterns)


def covered(pattern: str, paths: Sequence[str]) -> Iterator[str]:
    """Those of the sorted `paths` that `pattern` covers."""
    if not pattern:
        return iter(paths)
    if is_glob(pattern):
        return filter(path_matcher(pattern), _likely_matches(pattern, paths))
    inside = _with_prefix(paths, pattern + "/")
    if position_in(paths, pattern) is None:
        return inside
    return chain([pattern], inside)


def _likely_matches(glob: str, paths: Sequence[str]) -> Iterable[str]:
    """Trying each of many globs such as `**/billing/*.py` on every path would take for ever."""
    prefix = literal_prefix(glob)
    if isinstance(paths, PathList):
        later_parts = glob.removeprefix(prefix).split("/")[1:]
        names = [part for part in later_parts if part and not is_glob(part)]
        if names:
            paths = paths.likely_to_hold(names)
    return _with_prefix(paths, prefix)


def _with_prefix(paths: Sequence[str], prefix: str) -> Iterator[str]:
    """Those of the sorted `paths` that start with `prefix`. No copy: many callers take just one."""
    return map(paths.__getitem__, starting_with(paths, prefix))


def path_expression(pattern: str) -> str:
    """The regular expression for a path glob, less what marks its end."""
    first, *rest = re.split(r"\*\*+", pattern)
    expression = _translate(first, _ANY_BUT_SLASH, is_last=not rest)
    previous = first
    for number, piece in enumerate(rest, start=1):
        starts_segment = previous == "" or previous.endswith("/")
        if starts_segment and piece.startswith("/"):
            double_star = _ANY_FOLDERS
            piece = piece.removeprefix("/")
        else:
            double_star = _ANY_TEXT
        if number == len(rest):
            expression += double_star + _translate(piece, _ANY_BUT_SLASH, is_last=True)
        else:
            expression += _atomic(double_star + _translate(piece, _ANY_BUT_SLASH, is_last=False))
        previous = piece
    return expression


def _translate(pattern: str, character: str, *, is_last: bool) -> str:
    """The regular expression for a pattern with `*` and `?`, where `character` is that for `?`.

    `is_last` says that no further wildcard will follow the pattern.
    """
    first, *rest = pattern.split("*")
    expression = _translate_starless(first, character)
    for number, part in enumerate(rest, start=1):
        literal = _translate_starless(part, character)
        if is_last and number == len(rest):
            expression += f"{character}*{literal}"
        else:
            expression += _atomic(f"{character}*?{literal}")
    return expression


def _translate_starless(part: str, character: str) -> str:
    return character.join(map(re.escape, part.split("?")))


def _atomic(expression: str) -> str:
    return f"(?>{expression})"
