"""Nodes that are missing, unused, or never declared."""

from bisect import bisect_left
from collections.abc import Iterator

from archline.canonical.base.wording import nearest, quote
from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.examples import TWO_NODES
from archline.checker.model.findings import Blame, Finding, Subject, part_of_kind
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import Graph
from archline.checker.model.place import Place
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.rules.form.faults import NO_NODES
from archline.checker.rules.rule import drawing_rule

ISOLATED = Code(
    "UML020_ISOLATED_NODE",
    "warning",
    category="form",
    meaning="A node that is not a container has no edge.",
    why="It is usually left over from a removal, or its edges were never drawn.",
    fix="Draw its edges, or remove it.",
    bad=TWO_NODES.replace('{"id":"web"}', '{"id":"fax"},{"id":"web"}'),
    good=TWO_NODES,
)
DANGLING = Code(
    "UML021_DANGLING_REFERENCE",
    "error",
    category="form",
    meaning="An edge's end, or a node's parent, names something that nothing declares.",
    why="The arrow points at a thing that was renamed or removed, and rules written for the real "
    "node do not see it.",
    fix="Correct the name, declare the node, or remove the edge.",
    bad=TWO_NODES.replace('"to":"orders"', '"to":"order"'),
    good=TWO_NODES,
)

# Comparing each unknown name with every id would be quadratic.
_MOST_SUGGESTIONS = 50
_NEIGHBOURS = 200


def check_no_nodes(checked: CheckedDiagram) -> Iterator[Finding]:
    if not checked.graph.ids:
        yield Finding(
            NO_NODES,
            checked.diagram.place_of(("nodes",)),
            "the diagram has no node",
            subject=Subject(),
            fix=Fix("add nodes, or delete it"),
            evidence={"notation": checked.diagram.notation},
        )


def check_isolated(checked: CheckedDiagram) -> Iterator[Finding]:
    graph = checked.graph
    unused = set(range(len(graph.nodes)))
    for used in (graph.sources, graph.targets, graph.containers, graph.undeclared):
        if unused:
            unused.difference_update(used)
    for node in sorted(unused):
        name = graph.ids[node]
        yield Finding(
            ISOLATED,
            checked.diagram.node_place(node),
            f"{name} has no edge",
            subject=Subject(node=name),
            fix=Fix("draw its edges, or remove it"),
            evidence={"nodes": [checked.diagram.node_evidence(node)]},
        )


def check_dangling(checked: CheckedDiagram) -> Iterator[Finding]:
    graph = checked.graph
    if not graph.undeclared:
        return
    declared = _DeclaredIds(graph)
    uses = _uses(graph)
    for count, (node, place) in enumerate(_first_uses(checked.diagram)):
        name = graph.ids[node]
        message = f"{name} is not declared"
        advice = "declare it, or remove what points at it"
        guess = None
        if count < _MOST_SUGGESTIONS:
            guess = declared.nearest_to(name)
        if guess:
            message += f"; did you mean {quote(guess)}?"
            advice = f"correct the name, {advice}"
        yield Finding(
            DANGLING,
            place,
            message,
            subject=Subject(node=name),
            parts=frozenset(uses[node]),
            fix=Fix(advice),
            evidence={"nodes": [{"id": name, "line": place.line}]},
            blame=Blame(node=name),
        )


def _uses(graph: Graph) -> dict[int, set[str]]:
    """The edges and the members that name each undeclared node, as parts of its finding."""
    uses: dict[int, set[str]] = {node: set() for node in graph.undeclared}
    for pair in graph.pairs():
        for node in graph.undeclared.intersection(pair):
            uses[node].add(part_of_kind("edge", graph.ends_of(*pair)))
    for member, parent in graph.parents.items():
        if parent in uses:
            uses[parent].add(part_of_kind("member", graph.ids[member]))
    return uses


def _first_uses(diagram: Diagram) -> Iterator[tuple[int, Place]]:
    """Each undeclared node, with the first place that names it."""
    graph = diagram.graph
    first_edges: dict[int, int] = {}
    for edge, pair in enumerate(graph.pairs()):
        for node in graph.undeclared.intersection(pair):
            first_edges.setdefault(node, edge)
    first_members: dict[int, int] = {}
    for member, parent in graph.parents.items():
        first_members.setdefault(parent, member)
    for node in sorted(graph.undeclared):
        uses = []
        if node in first_edges:
            uses.append(diagram.edge_place(first_edges[node]))
        if node in first_members:
            uses.append(diagram.node_place(first_members[node]))
        if not uses:
            uses.append(diagram.node_place(node))
        yield node, min(uses)


class _DeclaredIds:
    def __init__(self, graph: Graph) -> None:
        names = [name for node, name in enumerate(graph.ids) if node not in graph.undeclared]
        self._forwards = sorted(names)
        self._backwards = sorted(map(_reversed, names))

    def nearest_to(self, name: str) -> str | None:
        """The id that `name` is most likely a slip for, of those that start or end like it."""
        same_start = _neighbours(name, self._forwards)
        same_end = map(_reversed, _neighbours(_reversed(name), self._backwards))
        return nearest(name, [*same_start, *same_end])


def _neighbours(name: str, ordered: list[str]) -> list[str]:
    position = bisect_left(ordered, name)
    return ordered[max(position - _NEIGHBOURS, 0) : position + _NEIGHBOURS]


def _reversed(name: str) -> str:
    return name[::-1]


RULE = drawing_rule(check_no_nodes, check_isolated, check_dangling)
