"""`maxIncoming`: the most nodes that may have an edge of some kind into one node."""

from collections.abc import Iterator

from archline.canonical.base.schema import Count
from archline.canonical.base.wording import some
from archline.checker.matrix.constraint import Constraint, EdgeLimit
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.model import Entry
from archline.checker.model.codes import Code
from archline.checker.model.examples import limit_example
from archline.checker.model.findings import Blame, Finding, Subject
from archline.checker.model.fixes import Fix

TOO_MANY_SOURCES = Code(
    "TOO_MANY_SOURCES",
    "error",
    category="boundaries",
    meaning="More nodes have an edge of some kind into one node than `maxIncoming` allows.",
    why="It is how a team says, for example, that each data store has one writer.",
    fix="Route the others through one node, or raise the limit.",
    bad=limit_example(from_web="db", kind="call", key="maxIncoming"),
    good=limit_example(from_web="orders", kind="call", key="maxIncoming"),
)


class MaxIncoming(EdgeLimit):
    fields = {"maxIncoming": Count("The most nodes with such an edge into one node.")}

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        for limit in self.entries:
            incoming: dict[int, list[int]] = {}
            for (_, target), edge in dependencies.first_steps(of_kind=limit.edge_kind).items():
                incoming.setdefault(target, []).append(edge)
            for node, edges in incoming.items():
                if len(edges) > self.most(limit):
                    yield self._finding(dependencies, limit, node, edges)

    def _finding(
        self, dependencies: Dependencies, limit: Entry, node: int, edges: list[int]
    ) -> Finding:
        most = self.most(limit)
        name = self.graph.ids[node]
        all_ends = list(map(dependencies.ends, edges))
        sources = [ends.source for ends in all_ends]
        first_too_many = edges[most]
        return Finding(
            TOO_MANY_SOURCES,
            dependencies.place(first_too_many),
            f"{name} has {limit.edge_kind} edges from {some(sources)}; {limit.name} allows {most}",
            subject=Subject(limit=limit.name, node=name),
            parts=frozenset(sources),
            fix=Fix(f"remove an edge, or {limit.way_out}"),
            evidence={
                "limit": limit.name,
                "node": name,
                "sources": sources,
                "path": list(map(dependencies.evidence, edges)),
            },
            blame=Blame(dependencies=all_ends),
            reason=limit.reason,
        )


CONSTRAINT: type[Constraint] = MaxIncoming
