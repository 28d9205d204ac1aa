"""What removing one edge of a tangle would free."""

from collections.abc import Collection, Iterable, Iterator

from archline.checker.model.place import Ends
from archline.checker.model.tangles import count_edges_on_cycles


class Cuts:
    """Weighs the edges of one tangle. Each weighing is a pass over the whole of it."""

    def __init__(self, edges: Collection[Ends]) -> None:
        self._edges = edges
        self._leaving: dict[str, list[Ends]] = {}
        self._entering: dict[str, list[Ends]] = {}
        for edge in edges:
            self._leaving.setdefault(edge.source, []).append(edge)
            self._entering.setdefault(edge.target, []).append(edge)
        self._numbers = {name: number for number, name in enumerate(self._leaving | self._entering)}
        self.passes = 0
        # For each edge that is weighed, how many edges lie on no cycle without it, itself included.
        self.freed: dict[Ends, int] = {}

    def weigh(self, cuts: Iterable[Ends], most_passes: int) -> None:
        """Enter as many of the cuts in `freed` as the passes allow."""
        for cut in cuts:
            if cut in self.freed or self.passes >= most_passes:
                continue
            self.passes += 1
            freed = len(self._edges) - self._left_without(cut)
            self.freed.update(dict.fromkeys(self._in_series_with(cut), freed))

    def _left_without(self, cut: Ends) -> int:
        numbers = self._numbers
        successors: list[list[int]] = [[] for _ in numbers]
        for edge in self._edges:
            if edge != cut:
                successors[numbers[edge.source]].append(numbers[edge.target])
        return count_edges_on_cycles(successors)

    def _in_series_with(self, cut: Ends) -> Iterator[Ends]:
        """The edges of the unbranched run that holds the cut. Each of them frees the same."""
        yield cut
        edge = cut
        while self._is_unbranched(edge.target):
            edge = self._leaving[edge.target][0]
            if edge == cut:  # the tangle is one ring
                return
            yield edge
        edge = cut
        while self._is_unbranched(edge.source):
            edge = self._entering[edge.source][0]
            yield edge

    def _is_unbranched(self, node: str) -> bool:
        return len(self._entering.get(node, ())) == 1 and len(self._leaving.get(node, ())) == 1
