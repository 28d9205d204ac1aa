"""`maxChain`: the most edges of some kind that may follow one another."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from archline.canonical.base.schema import Count
from archline.checker.matrix.constraint import Constraint, EdgeLimit
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.model import Entry
from archline.checker.model.codes import Code
from archline.checker.model.examples import limit_example
from archline.checker.model.findings import Blame, Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import Pair
from archline.checker.model.tangles import find_tangles, lowest_members

CHAIN_TOO_LONG = Code(
    "CHAIN_TOO_LONG",
    "error",
    category="boundaries",
    meaning="A chain of edges of some kind has more edges than a limit's `maxChain` allows.",
    why="Each synchronous call in a chain adds its delay and its failures to all before it.",
    fix="Make one of the steps another kind, such as an event, or cut one out.",
    bad=limit_example(from_web="orders", kind="call", key="maxChain"),
    good=limit_example(from_web="orders", kind="event", key="maxChain"),
)

_MOST_SHOWN_PAST_THE_LIMIT = 10


class MaxChain(EdgeLimit):
    fields = {"maxChain": Count("The most such edges in one chain.")}

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        for limit in self.entries:
            yield from self._check_limit(dependencies, limit)

    def _check_limit(self, dependencies: Dependencies, limit: Entry) -> Iterator[Finding]:
        most = self.most(limit)
        edges = dependencies.first_steps(of_kind=limit.edge_kind)
        chains = _Chains(self.graph.ids, edges)
        # Chains share their edges, so they are one debt: new when one more edge is on such a chain.
        involved = [pair for pair in edges if chains.is_on_longer_than(most, *pair)]
        parts = frozenset(str(self.graph.ends_of(*pair)) for pair in involved)
        for nodes, length in chains.longer_than(most):
            steps = [edges[pair] for pair in pairwise(nodes)]
            names = self.graph.names(nodes)
            chain = f"{limit.edge_kind} chain {' -> '.join(names)}"
            yield Finding(
                CHAIN_TOO_LONG,
                dependencies.place(steps[0]),
                f"{chain} has {_describe_length(length)}; {limit.name} allows {most}",
                subject=Subject(limit=limit.name),
                parts=parts,
                fix=Fix(f"shorten the chain, or {limit.way_out}"),
                evidence={
                    "limit": limit.name,
                    "chain": names,
                    "length": length,
                    "path": list(map(dependencies.evidence, steps)),
                },
                blame=Blame(dependencies=list(map(dependencies.ends, steps))),
                reason=limit.reason,
            )


def _describe_length(length: int | None) -> str:
    if length is None:
        return "a cycle, and so no end"
    return f"{length:,} edges"


class _Chains:
    """The longest chain into and out of each node. The edges inside a tangle are kept apart."""

    def __init__(self, ids: list[str], edges: Iterable[Pair]) -> None:
        self._ids = ids
        successors: list[list[int]] = [[] for _ in ids]
        for source, target in edges:
            successors[source].append(target)
        self._tangles = find_tangles(successors)
        self._tangle_of = lowest_members(self._tangles)
        self._successors: list[list[int]] = []
        for source, targets in enumerate(successors):
            outside = [target for target in targets if not self._is_on_cycle(source, target)]
            self._successors.append(outside)

        self._heads: list[int] = []  # the nodes that nothing leads to
        self._length_into = [0] * len(ids)
        self._length_from = [0] * len(ids)
        self._next: dict[int, int] = {}  # each node's next step on its longest chain
        order = self._measure_forwards()
        self._measure_backwards(order)

    def longer_than(self, most: int) -> Iterator[tuple[list[int], int | None]]:
        """The first nodes of each such chain, and its length, which is None for a cycle."""
        for tangle in self._tangles:
            yield tangle.cycle, None
        for head in self._heads:
            if self._length_from[head] <= most:
                continue
            nodes = [head]
            while nodes[-1] in self._next and len(nodes) <= most + _MOST_SHOWN_PAST_THE_LIMIT:
                nodes.append(self._next[nodes[-1]])
            yield nodes, self._length_from[head]

    def is_on_longer_than(self, most: int, source: int, target: int) -> bool:
        """Whether the edge is a step of some chain that has more than `most` edges."""
        length = self._length_into[source] + 1 + self._length_from[target]
        return length > most or self._is_on_cycle(source, target)

    def _is_on_cycle(self, source: int, target: int) -> bool:
        return source in self._tangle_of and self._tangle_of[source] == self._tangle_of.get(target)

    def _measure_forwards(self) -> list[int]:
        """Fills in `_heads` and `_length_into`, and returns the nodes in topological order."""
        incoming = [0] * len(self._ids)
        for targets in self._successors:
            for target in targets:
                incoming[target] += 1
        self._heads = [node for node, count in enumerate(incoming) if count == 0]
        order = list(self._heads)
        for node in order:  # which grows on the way
            for target in self._successors[node]:
                through_node = self._length_into[node] + 1
                self._length_into[target] = max(self._length_into[target], through_node)
                incoming[target] -= 1
                if incoming[target] == 0:
                    order.append(target)
        return order

    def _measure_backwards(self, order: list[int]) -> None:
        """Fills in `_length_from` and `_next`. Of equally long chains, the first by id is taken."""

        def longest_first(node: int) -> tuple[int, str]:
            return -self._length_from[node], self._ids[node]

        for node in reversed(order):
            if self._successors[node]:
                following = min(self._successors[node], key=longest_first)
                self._next[node] = following
                self._length_from[node] = self._length_from[following] + 1


CONSTRAINT: type[Constraint] = MaxChain
