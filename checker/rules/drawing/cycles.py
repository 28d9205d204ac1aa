"""Nodes that depend on one another."""

from collections.abc import Iterator
from itertools import pairwise

from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Blame, Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import Pair
from archline.checker.model.tangles import Tangle, describe_cycle, find_tangles
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.rules.rule import drawing_rule

CYCLE = Code(
    "UML022_CYCLE",
    "error",
    category="cycles",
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

_MOST_LINES_CITED = 12


def check(checked: CheckedDiagram) -> Iterator[Finding]:
    graph = checked.graph
    tangles = find_tangles(graph.successors)
    if not tangles:
        return
    shown: set[Pair] = set()
    for tangle in tangles:
        shown.update(pairwise(tangle.cycle))
    first_edges: dict[Pair, int] = {}
    for edge, pair in enumerate(graph.pairs()):
        if pair in shown and edge not in graph.plain_links:
            first_edges.setdefault(pair, edge)
    for tangle in tangles:
        edges = [first_edges[pair] for pair in pairwise(tangle.cycle)]
        yield _finding(checked.diagram, tangle, edges)


def _finding(diagram: Diagram, tangle: Tangle, edges: list[int]) -> Finding:
    """`edges` are those of the tangle's cycle."""
    graph = diagram.graph
    names = graph.names(tangle.cycle)
    inside = [graph.ends_of(*pair) for pair in tangle.edges(graph.successors)]
    lines = [str(diagram.edge_place(edge).line) for edge in edges[:_MOST_LINES_CITED]]
    if len(lines) == 1:
        where = f"line {lines[0]}"
    else:
        where = f"lines {', '.join(lines)}"
    return Finding(
        CYCLE,
        diagram.edge_place(edges[0]),
        describe_cycle(names, len(tangle.members)),
        subject=Subject(),
        parts=frozenset(map(str, inside)),
        fix=Fix(f"remove or reverse one of its edges ({where})"),
        evidence={
            "cycle": names,
            "path": list(map(diagram.edge_evidence, edges)),
            "members": len(tangle.members),
            "shortest": tangle.is_shortest,
        },
        blame=Blame(dependencies=inside, cycle=list(map(graph.ends, edges))),
    )


RULE = drawing_rule(check)
