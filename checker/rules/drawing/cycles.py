"""Nodes that depend on one another."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from archline.checker.model.findings import Code, Finding
from archline.checker.model.tangles import Successors, Tangle, find_tangles
from archline.checker.project.checked_diagram import Case

CYCLE = Code(
    "UML022_CYCLE",
    "error",
    meaning="Some nodes depend on one another. There is one finding for each such tangle, which "
    "shows its shortest cycle.",
    why="Parts in a cycle cannot be built, tested, released or understood apart.",
    fix="Remove or reverse one edge, or move what both sides need into a third node. "
    'If a line is no dependency, mark it `"directed": false`.',
    bad="""\
# shop.graph.json
{"nodes":[{"id":"orders"},{"id":"stock"}],
 "edges":[{"from":"orders","to":"stock"},{"from":"stock","to":"orders"}]}
""",
    good="""\
# shop.graph.json
{"nodes":[{"id":"orders"},{"id":"stock"},{"id":"events"}],
 "edges":[{"from":"orders","to":"events"},{"from":"stock","to":"events"}]}
""",
)

_LONGEST_SHOWN = 12


def check(case: Case) -> Iterator[Finding]:
    graph, diagram = case.graph, case.diagram
    tangles = find_tangles(graph.successors)
    if not tangles:
        return
    steps = {step for tangle in tangles for step in pairwise(tangle.cycle)}
    edge_of: dict[tuple[int, int], int] = {}
    for edge, step in enumerate(zip(graph.sources, graph.targets, strict=True)):
        if step in steps and edge not in graph.plain_links:
            edge_of.setdefault(step, edge)
    for tangle in tangles:
        names = [graph.ids[node] for node in tangle.cycle]
        edges = [edge_of[step] for step in pairwise(tangle.cycle)]
        path = [diagram.edge_evidence(edge) for edge in edges]
        evidence = {
            "cycle": names,
            "path": path,
            "members": len(tangle.members),
            "shortest": tangle.shortest,
        }
        lines = ", ".join(str(step["line"]) for step in path[:_LONGEST_SHOWN])
        help = f"remove or reverse one of its edges (line{'s' * (len(path) > 1)} {lines})"
        message = describe_cycle(names, len(tangle.members))
        finding = CYCLE.at(diagram.edge_place(edges[0]), message, evidence, help)
        yield finding._replace(parts=partial(edges_inside, tangle, graph.successors, graph.ids))


def edges_inside(tangle: Tangle, successors: Successors, ids: list[str]) -> list[str]:
    inside = set(tangle.members)
    return [f"{ids[a]} -> {ids[b]}" for a in tangle.members for b in successors[a] if b in inside]


def describe_cycle(names: list[str], members: int) -> str:
    shown = (
        names if len(names) <= _LONGEST_SHOWN else [*names[: _LONGEST_SHOWN - 2], "...", names[0]]
    )
    larger = (
        f", in a tangle of {members:,} nodes" if members >= len(names) or shown != names else ""
    )
    return f"cycle: {' -> '.join(shown)}{larger}"
