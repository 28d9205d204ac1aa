"""A diagram before and after a change, so that its old matrix keeps the meaning that it had."""

from collections.abc import Callable, Iterable, Sequence, Set
from itertools import chain
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.graph.renames import node_renames
from archline.checker.matrix.finder import NodeFiles, Parts
from archline.checker.matrix.model import Entry
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.selectors import NO_CAPTURES, Captures, Selector
from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import Pair


class Redrawing:
    def __init__(self, before: Diagram, after: Diagram) -> None:
        self.before = before
        self.after = after
        renames = node_renames(before.document, after.document).likely
        self.numbers_now: dict[int, int] = {}  # of the nodes that are left, by their old numbers
        for node, name in enumerate(before.graph.ids):
            number = after.graph.index.get(renames.get(name, name))
            if number is not None:
                self.numbers_now[node] = number
        self.old_nodes = set(self.numbers_now.values())

    def kind_now(self, kind: str | None) -> str | None:
        """What a kind of edge is called now. It is renamed if all its edges have one other kind."""
        kinds_after = _kinds_by_pair(self.after)
        if any(kind in kinds for kinds in kinds_after.values()):
            return kind
        successors: set[str] = set()
        for (source, target), kinds in _kinds_by_pair(self.before).items():
            if kind in kinds and source in self.numbers_now and target in self.numbers_now:
                pair = (self.numbers_now[source], self.numbers_now[target])
                successors |= kinds_after.get(pair, set()) - kinds
        if len(successors) == 1:
            return successors.pop()
        return kind


def _kinds_by_pair(diagram: Diagram) -> dict[Pair, set[str]]:
    kinds: dict[Pair, set[str]] = {}
    for edge, pair in enumerate(diagram.graph.pairs()):
        kind = diagram.edge_kind(edge)
        if isinstance(kind, str):
            kinds.setdefault(pair, set()).add(kind)
    return kinds


class FilesOfNodes(NamedTuple):
    """What the nodes own, before a change and after it. Few comparisons have to ask."""

    before: Callable[[], NodeFiles] | None = None
    after: Callable[[], NodeFiles] | None = None


NO_FILES = FilesOfNodes()


class FormerNodeFinder(NodeFinder):
    """Finds today's nodes by the ids and containers that they had, and a new one as it is.

    It serves no rule by files, as those are compared on the files. What one allows under a default
    of deny still counts, by the `files` of either time.
    """

    def __init__(
        self, redrawing: Redrawing, *, with_members: bool, files: FilesOfNodes = NO_FILES
    ) -> None:
        super().__init__(redrawing.after.graph, with_members=with_members, files=files.after)
        self._redrawing = redrawing
        self._both_files = files
        self._before = NodeFinder(
            redrawing.before.graph, with_members=with_members, files=files.before
        )

    def serves(self, entry: Entry) -> bool:
        return not entry.names_files

    def parts(
        self,
        selectors: Sequence[Selector],
        captures: Captures = NO_CAPTURES,
        *,
        whole: bool = False,
    ) -> Parts:
        parts = super().parts(selectors, captures, whole=whole)
        by_files = [selector for selector in selectors if selector.names_files]
        for node in self._old_and_new(self._before.parts(by_files, captures), ()):
            parts.setdefault(node, self.names[node])
        return parts

    def possible(self, selectors: Sequence[Selector], captures: Captures = NO_CAPTURES) -> Set[int]:
        by_files = [selector for selector in selectors if selector.names_files]
        before = self._old_and_new(self._before.possible(by_files, captures), ())
        return {*super().possible(selectors, captures), *before}

    def values_for(self, selector: Selector) -> Iterable[Captures]:
        return chain(super().values_for(selector), self._before.values_for(selector))

    @cached_property
    def _twin_with_members(self) -> NodeFinder:
        return FormerNodeFinder(self._redrawing, with_members=True, files=self._both_files)

    def named_by(self, selector: Selector, captures: Captures) -> Sequence[int]:
        before = self._before.named_by(selector, captures)
        return self._old_and_new(before, super().named_by(selector, captures))

    def _tagged(self, tag: str) -> Sequence[int]:
        return self._old_and_new(self._before._tagged(tag), super()._tagged(tag))

    def _match(self, pattern: str) -> Sequence[int]:
        return self._old_and_new(self._before.find(pattern), super()._match(pattern))

    def _old_and_new(self, before: Iterable[int], now: Iterable[int]) -> list[int]:
        """The nodes that matched `before`, by today's numbers, and the new ones among `now`."""
        numbers_now = self._redrawing.numbers_now
        nodes = set(now) - self._redrawing.old_nodes
        for node in before:
            if node in numbers_now:
                nodes.add(numbers_now[node])
        return sorted(nodes)
