"""Globs as npm and Vite read them: with braces, classes and alternatives."""

import re
from fnmatch import fnmatchcase

from archline.canonical.base.errors import InvalidInput

_MOST_ALTERNATIVES = 256
_INNERMOST_CHOICE = (
    r"\{(?P<braces>[^{},]*+,[^{}]*+)\}|(?<![!+*?])@?\((?P<group>[^()|]*+\|[^()]*+)\)"
)
_ALL_BUT = r"!\((?P<choices>[^()]*+)\)(?P<rest>.*)"
_UNKNOWN = r"[+*?@]\(|[^/]!\(|\{\w+\.\.\w+\}"
_SPECIAL = r"[*?[{]|[!@+]\(|\|"


class Glob:
    """A pattern for paths. Raises `InvalidInput` for syntax that it does not know."""

    def __init__(self, pattern: str, *, hides_dot_files: bool = False) -> None:
        self._hides_dot_files = hides_dot_files
        self._alternatives = []
        for alternative in expanded(pattern):
            if re.search(_UNKNOWN, alternative):
                raise InvalidInput(f"archline cannot follow the glob {pattern}")
            segments = alternative.replace("[^", "[!").split("/")
            self._alternatives.append([part for part in segments if part not in ("", ".")])

    def matches(self, path: str) -> bool:
        return any(len(parts) in self._positions(parts, path) for parts in self._alternatives)

    def may_match_inside(self, folder: str) -> bool:
        return any(self._positions(parts, folder) - {len(parts)} for parts in self._alternatives)

    def _positions(self, parts: list[str], path: str) -> set[int]:
        """How far into a pattern's parts a path may have led."""
        positions = _past_double_stars(parts, {0})
        for name in path.split("/"):
            following = set()
            for position in positions - {len(parts)}:
                part = parts[position]
                if self._fits(part, name):
                    following.add(position if part == "**" else position + 1)
            positions = _past_double_stars(parts, following)
        return positions

    def _fits(self, part: str, name: str) -> bool:
        if self._hides_dot_files and name.startswith(".") and not part.startswith("."):
            return False
        all_but = re.match(_ALL_BUT, part)
        if all_but is None:
            return part == name or fnmatchcase(name, part)
        if any(fnmatchcase(name, it + all_but["rest"]) for it in all_but["choices"].split("|")):
            return False
        return fnmatchcase(name, "*" + all_but["rest"])


def split_glob(pattern: str) -> tuple[str, str]:
    """The folders that a pattern starts with, with their last slash, and the rest of it."""
    special = re.search(_SPECIAL, pattern)
    end = special.start() if special else len(pattern)
    length = pattern.rfind("/", 0, end) + 1
    return pattern[:length], pattern[length:]


def expanded(pattern: str) -> list[str]:
    """The patterns that `{a,b}` and `@(a|b)` stand for."""
    done: list[str] = []
    pending = [pattern]
    while pending:
        if len(done) + len(pending) > _MOST_ALTERNATIVES:
            raise InvalidInput(f"the glob {pattern} has over {_MOST_ALTERNATIVES} alternatives")
        text = pending.pop()
        choice = re.search(_INNERMOST_CHOICE, text)
        if choice is None:
            done.append(text)
            continue
        if choice["braces"]:
            options = choice["braces"].split(",")
        else:
            options = choice["group"].split("|")
        for option in reversed(options):
            pending.append(text[: choice.start()] + option + text[choice.end() :])
    return done


def _past_double_stars(parts: list[str], positions: set[int]) -> set[int]:
    """The positions, and those after each `**` there, which may stand for no folder."""
    for position, part in enumerate(parts):
        if part == "**" and position in positions:
            positions.add(position + 1)
    return positions
