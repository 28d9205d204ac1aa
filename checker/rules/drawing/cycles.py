"""Nodes that depend on one another."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

from archline.canonical.base.cached import cached_property
from archline.checker.model.findings import Blame, Finding, Focus, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import Pair
from archline.checker.model.place import Ends
from archline.checker.model.routes import Successors
from archline.checker.model.shared_codes import DRAWN_CYCLE
from archline.checker.model.tangles import Tangle, cycle_through, describe_cycle, find_tangles
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.rules.rule import EarlierVersion, drawing_rule_with_past

_MOST_LINES_CITED = 12


def check(checked: CheckedDiagram, earlier: EarlierVersion) -> Iterator[Finding]:
    graph = checked.graph
    successors = graph.successors
    if checked.illustration is not None:
        successors = checked.illustration.successors
    tangles = find_tangles(successors)
    if not tangles:
        return
    cycles = _Cycles(checked, successors, earlier)
    for tangle in tangles:
        yield cycles.finding(tangle)


class _Cycles:
    """Makes the findings for the tangles of one diagram."""

    def __init__(
        self, checked: CheckedDiagram, successors: Successors, earlier: EarlierVersion
    ) -> None:
        self._diagram = checked.diagram
        self._graph = checked.graph
        self._successors = successors
        self._earlier = earlier
        edges: Iterable[int] = range(len(self._graph.edges))
        if checked.illustration is not None:
            edges = checked.illustration.dependencies
        self._first_edges: dict[Pair, int] = {}
        for edge in edges:
            if edge not in self._graph.plain_links:
                pair = (self._graph.sources[edge], self._graph.targets[edge])
                self._first_edges.setdefault(pair, edge)

    def finding(self, tangle: Tangle) -> Finding:
        inside = [self._graph.ends_of(*pair) for pair in tangle.edges(self._successors)]
        return Finding(
            DRAWN_CYCLE,
            subject=Subject(),
            parts=frozenset(map(str, inside)),
            focus_on=partial(self._focus_on_new_edge, tangle, inside),
            **self._focus(tangle, inside, tangle.cycle)._asdict(),
        )

    def _focus_on_new_edge(
        self, tangle: Tangle, inside: list[Ends], new_parts: frozenset[str]
    ) -> Focus:
        """One edge can pull older ones into a tangle, so it is the one that was drawn last."""
        graph = self._graph
        pairs = tangle.edges(self._successors)
        new_pairs = [pair for pair in pairs if str(graph.ends_of(*pair)) in new_parts]

        def lateness(pair: Pair) -> tuple[bool, int]:
            return graph.ends_of(*pair) not in self._earlier_edges, self._first_edges[pair]

        cycle = cycle_through(max(new_pairs, key=lateness), self._successors)
        return self._focus(tangle, inside, cycle)

    @cached_property
    def _earlier_edges(self) -> set[Ends]:
        earlier = self._earlier()
        if earlier is None:
            return set()
        return set(map(earlier.graph.ends, range(len(earlier.graph.edges))))

    def _focus(self, tangle: Tangle, inside: list[Ends], cycle: list[int]) -> Focus:
        """The tangle as one of its cycles shows it, at that cycle's first edge."""
        diagram = self._diagram
        names = self._graph.names(cycle)
        edges = [self._first_edges[pair] for pair in pairwise(cycle)]
        lines = [str(diagram.edge_place(edge).line) for edge in edges[:_MOST_LINES_CITED]]
        if len(lines) == 1:
            where = f"line {lines[0]}"
        else:
            where = f"lines {', '.join(lines)}"
        return Focus(
            diagram.edge_place(edges[0]),
            describe_cycle(names, len(tangle.members)),
            Fix(f"remove or reverse one of its edges ({where})"),
            evidence={
                "cycle": names,
                "path": list(map(diagram.edge_evidence, edges)),
                "members": len(tangle.members),
                "shortest": tangle.is_shortest and len(cycle) == len(tangle.cycle),
            },
            blame=Blame(dependencies=inside, cycle=list(map(self._graph.ends, edges))),
        )


RULE = drawing_rule_with_past(check)
