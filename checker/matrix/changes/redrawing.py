"""A diagram before and after a change, so that its old matrix keeps the meaning that it had."""

from collections.abc import Iterable, Sequence
from itertools import chain

from archline.canonical.base.cached import cached_property
from archline.canonical.graph.renames import node_renames
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.selectors import Captures, Selector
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


class FormerNodeFinder(NodeFinder):
    """Finds today's nodes by the ids and containers that they had, and a new one as it is."""

    def __init__(self, redrawing: Redrawing, *, with_members: bool) -> None:
        super().__init__(redrawing.after.graph, with_members=with_members)
        self._redrawing = redrawing
        self._before = NodeFinder(redrawing.before.graph, with_members=with_members)

    @cached_property
    def _twin_with_members(self) -> NodeFinder:
        return FormerNodeFinder(self._redrawing, with_members=True)

    def named_by(self, selector: Selector, captures: Captures) -> Sequence[int]:
        before = self._before.named_by(selector, captures)
        return self._old_and_new(before, super().named_by(selector, captures))

    def _tagged(self, tag: str) -> Sequence[int]:
        return self._old_and_new(self._before._tagged(tag), super()._tagged(tag))

    def _every_id(self) -> Iterable[str]:
        return chain(super()._every_id(), self._before._every_id())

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
