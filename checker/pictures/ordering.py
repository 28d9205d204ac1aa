"""Putting nodes in an order in which few dependencies point backwards."""

import heapq
from collections.abc import Mapping, Sequence

from archline.checker.model.tangles import members_of_tangles

Weights = Mapping[tuple[str, str], int]  # how many edges lead from one node to another


def dependents_first(names: Sequence[str], weights: Weights) -> list[str]:
    """Only edges inside a tangle point backwards. Ties go by the order of `names`."""
    number_of = {name: number for number, name in enumerate(names)}
    targets: list[dict[int, int]] = [{} for _ in names]
    for (source, target), weight in weights.items():
        if source != target:
            targets[number_of[source]][number_of[target]] = weight
    for tangle in members_of_tangles([list(each) for each in targets]):
        earlier: set[int] = set()
        for node in _Peeling(tangle, targets).order():
            for backwards in earlier.intersection(targets[node]):
                del targets[node][backwards]
            earlier.add(node)
    return [names[node] for node in _topological_order(targets)]


class _Peeling:
    """Orders a tangle by the greedy heuristic of Eades, Lin and Smyth.

    A node that needs none of the rest goes last. Failing that, one that none of the rest needs goes
    first, or else the one that needs the most and is needed the least.
    """

    def __init__(self, tangle: list[int], targets: list[dict[int, int]]) -> None:
        self._out: dict[int, dict[int, int]] = {node: {} for node in tangle}
        self._in: dict[int, dict[int, int]] = {node: {} for node in tangle}
        self._surplus = dict.fromkeys(tangle, 0)  # the weight that leaves, less that which arrives
        for source in tangle:
            for target, weight in targets[source].items():
                if target in self._in:
                    self._out[source][target] = weight
                    self._in[target][source] = weight
                    self._surplus[source] += weight
                    self._surplus[target] -= weight

    def order(self) -> list[int]:
        first: list[int] = []
        last: list[int] = []
        queue = sorted(map(self._priority, self._out))
        while queue:
            entry = heapq.heappop(queue)
            node = entry[-1]
            if node not in self._out or entry != self._priority(node):
                continue  # a newer entry has taken its place
            if self._out[node]:
                first.append(node)
            else:
                last.append(node)
            for neighbour in self._remove(node):
                heapq.heappush(queue, self._priority(neighbour))
        return first + last[::-1]

    def _priority(self, node: int) -> tuple[bool, bool, int, int]:
        return bool(self._out[node]), bool(self._in[node]), -self._surplus[node], node

    def _remove(self, node: int) -> list[int]:
        """Takes the node out, and returns its neighbours."""
        targets = self._out.pop(node)
        sources = self._in.pop(node)
        for target in targets:
            self._surplus[target] += self._in[target].pop(node)
        for source in sources:
            self._surplus[source] -= self._out[source].pop(node)
        return [*targets, *sources]


def _topological_order(targets: list[dict[int, int]]) -> list[int]:
    incoming = [0] * len(targets)
    for each in targets:
        for target in each:
            incoming[target] += 1
    ready = [node for node, count in enumerate(incoming) if count == 0]
    order = []
    while ready:
        node = heapq.heappop(ready)
        order.append(node)
        for target in targets[node]:
            incoming[target] -= 1
            if incoming[target] == 0:
                heapq.heappush(ready, target)
    return order
