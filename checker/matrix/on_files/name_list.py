"""Matching globs, captures and regular expressions against the sorted names of some items."""

import re
from collections.abc import Iterable, Iterator, Sequence

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import id_expression, is_glob, literal_prefix, path_expression
from archline.checker.files.paths import starting_with
from archline.checker.files.user_patterns import Matches, search_each
from archline.checker.matrix.finder import Parts
from archline.checker.matrix.selectors import PLACEHOLDER, Captures, Selector

_MARK = "\0"  # stands for a capture while a glob is translated
_FEW_NAMES = 100  # trying so many is quicker than indexing them all


class NameList:
    """An item may have several names, and a name several items."""

    def __init__(self, named: Iterable[tuple[str, int]]) -> None:
        ordered = sorted(named)
        self.names = [name for name, _ in ordered]
        self.items = [item for _, item in ordered]
        self._globbed: dict[tuple[str, bool], Parts] = {}
        self._searched: dict[str, list[Matches]] = {}
        self._by_values: dict[object, dict[tuple[str, ...], list[Sequence[int]]]] = {}

    def glob(self, pattern: str, *, or_inside: bool) -> Parts:
        """Each item that a path glob matches, with the folder or file at which the glob ends."""
        key = (pattern, or_inside)
        if key not in self._globbed:
            self._globbed[key] = self._glob(pattern, or_inside)
        return self._globbed[key]

    def captured(self, pattern: str) -> Iterator[Captures]:
        """The values that each `{name}` of a path glob takes."""
        marked = re.sub(PLACEHOLDER, _MARK, pattern)
        expression = _with_groups(path_expression(marked), pattern, "[^/]+") + r"(?:/|\Z)"
        prefix = literal_prefix(marked.partition(_MARK)[0])
        span = starting_with(self.names, prefix)
        matches = map(re.compile(expression, re.DOTALL).match, self.names[span.start : span.stop])
        return (found.groupdict() for found in matches if found)

    def matching(self, selector: Selector, captures: Captures) -> Parts:
        """Each item whose name has a match of the selector's regex, with that name."""
        parts: Parts = {}
        for positions in self._agreeing(selector.regex_with(captures), captures):
            parts.update((self.items[each], self.names[each]) for each in positions)
        return parts

    def with_groups_of(self, selector: Selector, found: Iterable[Captures]) -> list[Captures]:
        """Each distinct set of values, with each that the groups of the selector's regex add."""
        distinct = _distinct(found)
        if "(?P<" not in selector.regex:
            return distinct
        extended: list[Captures] = []
        for captures in distinct:
            for groups, _ in self._search(selector.regex_with(captures)):
                extended.append({**groups, **captures})
        return extended

    def prepare(self, regexes: Iterable[str]) -> None:
        """Searches for several at once, since each search starts a process."""
        new = sorted(set(regexes).difference(self._searched))
        self._searched.update(zip(new, search_each(new, self.names), strict=True))

    def _search(self, regex: str) -> list[Matches]:
        if regex not in self._searched:
            self.prepare([regex])
        return self._searched[regex]

    def _agreeing(self, regex: str, captures: Captures) -> Sequence[Sequence[int]]:
        """The positions of the matches whose groups took what is captured under their names."""
        found = self._search(regex)
        if not found:
            return ()
        names = tuple(name for name in found[0].groups if name in captures)
        if (regex, names) not in self._by_values:
            by_values = self._by_values[regex, names] = {}
            for groups, positions in found:
                by_values.setdefault(tuple(groups[name] for name in names), []).append(positions)
        return self._by_values[regex, names].get(tuple(captures[name] for name in names), ())

    def _glob(self, pattern: str, or_inside: bool) -> Parts:
        if pattern == "**" and or_inside:
            pattern = ""  # which is the root, as `src/**` is `src`
        prefix = literal_prefix(pattern)
        if prefix == pattern:
            return dict.fromkeys(self._at(pattern, or_inside), pattern or "**")
        folder = pattern.removesuffix("/**")
        if or_inside and folder == prefix.removesuffix("/"):
            return dict.fromkeys(self._starting_with(prefix), folder)
        if or_inside and folder != pattern:
            expression = f"({path_expression(folder)})/"
        elif or_inside:
            expression = rf"({path_expression(pattern)})(?:/|\Z)"
        else:
            expression = rf"({path_expression(pattern)})\Z"
        match = re.compile(expression, re.DOTALL).match
        parts = {}
        for position in self._candidates(pattern):
            found = match(self.names[position])
            if found:
                parts[self.items[position]] = found[1]
        return parts

    def _candidates(self, pattern: str) -> Sequence[int]:
        """The positions of the names that a glob may match, by its rarest plain segment."""
        prefix = literal_prefix(pattern)
        candidates: Sequence[int] = starting_with(self.names, prefix)
        if len(candidates) <= _FEW_NAMES:
            return candidates
        for segment in pattern.split("/")[prefix.count("/") :]:
            if not is_glob(segment):
                candidates = min(candidates, self._by_segment.get(segment, ()), key=len)
        return candidates

    @cached_property
    def _by_segment(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, name in enumerate(self.names):
            for segment in set(name.split("/")):
                positions.setdefault(segment, []).append(position)
        return positions

    def _at(self, path: str, or_inside: bool) -> list[int]:
        if not path and or_inside:
            return self.items
        items = []
        for position in starting_with(self.names, path):
            if self.names[position] != path:
                break
            items.append(self.items[position])
        if or_inside:
            items += self._starting_with(f"{path}/")
        return items

    def _starting_with(self, prefix: str) -> list[int]:
        span = starting_with(self.names, prefix)
        return self.items[span.start : span.stop]


def id_captures(pattern: str, ids: Iterable[str]) -> Iterator[Captures]:
    """The values that each `{name}` of a pattern for ids takes."""
    expression = _with_groups(id_expression(re.sub(PLACEHOLDER, _MARK, pattern)), pattern, "[^.]+")
    matches = map(re.compile(expression, re.DOTALL).fullmatch, ids)
    return (found.groupdict() for found in matches if found)


def _with_groups(expression: str, pattern: str, segment: str) -> str:
    """The translation of a marked pattern, with a named group for each mark."""
    seen = set()
    for name in re.findall(PLACEHOLDER, pattern):
        group = f"(?P<{name}>{segment})"
        if name in seen:
            group = f"(?P={name})"
        seen.add(name)
        expression = expression.replace(_MARK, group, 1)
    return expression


def _distinct(found: Iterable[Captures]) -> list[Captures]:
    return list({tuple(captures.items()): captures for captures in found}.values())
