"""What a matrix's patterns must become, for each to keep its nodes when one of them is renamed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.canonical.graph.renames import Rename
from archline.checker.files.globs import is_glob
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.selectors import PLACEHOLDER
from archline.checker.model.diagram import Diagram

# A node of one of the diagrams: the position of that diagram, and the node's number in it.
_Node = tuple[int, int]


class Versions(NamedTuple):
    """A diagram before and after the rename, with its nodes in the same order. It may be spared."""

    before: Diagram
    after: Diagram


class PatternRenamer:
    """`diagrams` are all those that the matrix governs."""

    def __init__(self, rename: Rename, diagrams: Sequence[Versions]) -> None:
        self._rename = rename
        self._before = [NodeFinder(each.before.graph) for each in diagrams]
        self._after = [NodeFinder(each.after.graph) for each in diagrams]

    def successors(self, pattern: str) -> list[str]:
        """The patterns to write for it. They match all that it did, and if possible no more."""
        wanted = _matches(self._before, [pattern])
        if wanted <= _matches(self._after, [pattern]):
            return [pattern]
        complete = []
        for patterns in self._candidates(pattern, wanted):
            patterns = [each for each in dict.fromkeys(patterns) if _matches(self._after, [each])]
            if wanted <= _matches(self._after, patterns):
                complete.append(patterns)
        return min(complete, key=lambda patterns: len(_matches(self._after, patterns)))

    def successor_with_captures(self, pattern: str) -> str:
        """The one pattern to write for it, with the same `{captures}`. Itself if there is none."""
        successors = self.successors(_with_stars(pattern))
        if len(successors) == 1 and pattern == _with_stars(pattern):
            return successors[0]
        for each in (pattern, *self._respellings(pattern)):
            if [_with_stars(each)] == successors:
                return each
        return pattern

    def newly_matched(self, old_patterns: Sequence[str], patterns: Sequence[str]) -> list[str]:
        """Those of `patterns` that match a node which none of the old ones did.

        One that matched nothing at all was written ahead of the rename, and is meant to match.
        """
        before = _matches(self._before, old_patterns)
        found = []
        for pattern in patterns:
            was_waiting = pattern in old_patterns and not _matches(self._before, [pattern])
            if not was_waiting and not _matches(self._after, [pattern]) <= before:
                found.append(pattern)
        return found

    def _candidates(self, pattern: str, wanted: set[_Node]) -> Iterator[list[str]]:
        """The likeliest first. The last one lists each node that was lost, and so cannot fail."""
        lost = sorted(wanted - _matches(self._after, [pattern]))
        names = [self._after[diagram].graph.ids[node] for diagram, node in lost]
        respelt = list(self._respellings(pattern))
        for each in respelt:
            yield [each]
        if is_glob(pattern) and set(names) == {self._rename.new}:
            yield [pattern, self._rename.new]
        for each in respelt:
            yield [pattern, each]
        yield [pattern, *names]

    def _respellings(self, pattern: str) -> Iterator[str]:
        """The pattern, with the new id in one place that has the old id between dots or stars."""
        old, new = self._rename
        for match in re.finditer(rf"(?<![^.*]){re.escape(old)}(?![^.*])", pattern):
            yield pattern[: match.start()] + new + pattern[match.end() :]


def _with_stars(pattern: str) -> str:
    return re.sub(PLACEHOLDER, "*", pattern)


def _matches(finders: Sequence[NodeFinder], patterns: Sequence[str]) -> set[_Node]:
    nodes: set[_Node] = set()
    for position, finder in enumerate(finders):
        nodes.update((position, node) for node in finder.find_any(patterns))
    return nodes
