"""Nodes that are missing, unused, or never declared."""

from bisect import bisect_left
from collections.abc import Iterator

from archline.canonical.base.wording import nearest, quote
from archline.checker.model.findings import Code, Finding
from archline.checker.model.place import Place
from archline.checker.project.checked_diagram import Case

_JOINED = """\
# shop.graph.json
{"nodes":[{"id":"web"},{"id":"orders"}],"edges":[{"from":"web","to":"orders"}]}
"""

ISOLATED = Code(
    "UML020_ISOLATED_NODE",
    "warning",
    meaning="A node that is not a container has no edge.",
    why="It is usually left over from a removal, or its edges were never drawn.",
    fix="Draw its edges, or remove it.",
    bad=_JOINED.replace('{"id":"web"}', '{"id":"fax"},{"id":"web"}'),
    good=_JOINED,
)
DANGLING = Code(
    "UML021_DANGLING_REFERENCE",
    "error",
    meaning="An edge's end, or a node's parent, names something that nothing declares.",
    why="The arrow points at a thing that was renamed or removed, and rules written for the real "
    "node do not see it.",
    fix="Correct the name, declare the node, or remove the edge.",
    bad=_JOINED.replace('"to":"orders"', '"to":"order"'),
    good=_JOINED,
)
NO_NODES = Code(
    "UML026_NO_NODES",
    "error",
    meaning="The diagram has no node, or was put up for checking though it shows no structure, "
    "as a sequence diagram does.",
    why="An empty diagram passes every other check, and proves nothing.",
    fix="Add the nodes, or delete the file.",
    bad='# shop.graph.json\n{"nodes":[]}\n',
    good=_JOINED,
)

# Comparing each unknown name with every id would be quadratic.
_MOST_SUGGESTIONS = 50
_NEIGHBOURS = 200


def check_no_nodes(case: Case) -> Iterator[Finding]:
    if not case.graph.ids:
        evidence = {"notation": case.diagram.notation}
        place = case.diagram.place_of(("nodes",))
        yield NO_NODES.at(place, "the diagram has no node", evidence, "add nodes, or delete it")


def no_structure(place: Place, notation: str, family: str) -> Finding:
    message = f"this is {family}, which has no structure to check"
    help = "draw it as a component or class diagram, or do not ask for it to be checked"
    return NO_NODES.at(place, message, {"notation": notation, "family": family}, help)


def check_isolated(case: Case) -> Iterator[Finding]:
    graph = case.graph
    unused = set(range(len(graph.nodes)))
    for used in (graph.sources, graph.targets, graph.containers, graph.undeclared):
        if unused:
            unused.difference_update(used)
    for node in sorted(unused):
        name, place = graph.ids[node], case.diagram.node_place(node)
        evidence = {"nodes": [{"id": name, "line": place.line}]}
        yield ISOLATED.at(place, f"{name} has no edge", evidence, "draw its edges, or remove it")


def check_dangling(case: Case) -> Iterator[Finding]:
    graph = case.graph
    if not graph.undeclared:
        return
    declared = sorted(name for node, name in enumerate(graph.ids) if node not in graph.undeclared)
    backwards = sorted(name[::-1] for name in declared)
    for count, (node, place) in enumerate(_first_uses(case)):
        name, help = graph.ids[node], "declare it, or remove what points at it"
        message = f"{name} is not declared"
        if count < _MOST_SUGGESTIONS:
            alike = [other[::-1] for other in _around(name[::-1], backwards)]
            if guess := nearest(name, _around(name, declared) + alike):
                message += f"; did you mean {quote(guess)}?"
                help = "correct the name, " + help
        yield DANGLING.at(place, message, {"nodes": [{"id": name, "line": place.line}]}, help)


def _first_uses(case: Case) -> Iterator[tuple[int, Place]]:
    graph, diagram = case.graph, case.diagram
    first_edge: dict[int, int] = {}
    for edge, ends in enumerate(zip(graph.sources, graph.targets, strict=True)):
        for node in graph.undeclared.intersection(ends):
            first_edge.setdefault(node, edge)
    first_member = {parent: member for member, parent in reversed(graph.parents.items())}
    for node in sorted(graph.undeclared):
        uses = [diagram.edge_place(first_edge[node])] if node in first_edge else []
        if node in first_member:
            uses.append(diagram.node_place(first_member[node]))
        yield node, min(uses) if uses else diagram.node_place(node)


def _around(name: str, ordered: list[str]) -> list[str]:
    at = bisect_left(ordered, name)
    return ordered[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]
