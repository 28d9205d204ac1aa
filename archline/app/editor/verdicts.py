"""What a new edge would break, told before it is drawn."""

from collections.abc import Iterator
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.graph.edits import EditRefused
from archline.checker.matrix.constraint import PairConstraint
from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import Graph
from archline.checker.model.shared_codes import DRAWN_CYCLE
from archline.checker.model.tangles import describe_cycle
from archline.checker.project.inputs import in_its_project
from archline.checker.project.project import Project

_MOST_NAMES_KEPT = 50  # of a cycle: more than `describe_cycle` shows


class Objection(NamedTuple):
    code: str
    message: str
    reason: str = ""


def objections_from(session: Session, diagram: Diagram, source_id: str) -> dict[str, Objection]:
    """The first objection to an edge from that node, by the id of each target that has one."""
    graph = diagram.graph
    if source_id not in graph.index:
        raise EditRefused(f"there is no node {source_id} in {diagram.name}")
    source = graph.index[source_id]
    objections: dict[str, Objection] = {}
    with session.working_project(named=[diagram.file]) as project:
        found = list(_breaches(project, diagram, source))
        if diagram.document.get("directed") is not False:  # a plain link closes no cycle
            found += _cycles(graph, source)
        for target, objection in found:
            if project.config.severity_of(objection.code, diagram.file) != "off":
                objections.setdefault(graph.ids[target], objection)
    return objections


def _breaches(project: Project, diagram: Diagram, source: int) -> Iterator[tuple[int, Objection]]:
    checked = in_its_project(_drawing_of(diagram), project)
    if checked.applied_matrix is None:
        return
    targets = range(len(diagram.graph.ids))
    for constraint in checked.applied_matrix.constraints:
        if not isinstance(constraint, PairConstraint):
            continue
        for target in constraint.forbidden([source] * len(targets), targets):
            breach = constraint.breach(checked.drawn_edges, source, target)
            yield target, Objection(breach.code.name, breach.message, breach.reason)


def _drawing_of(diagram: Diagram) -> Diagram:
    """The diagram, not held to the code. A drag cannot wait for a scan."""
    document = diagram.document | {"archline": diagram.settings | {"reconcile": False}}
    return Diagram(
        diagram.file,
        diagram.notation,
        document,
        diagram.place_of,
        diagram.name,
        diagram.conventions,
    )


def _cycles(graph: Graph, source: int) -> Iterator[tuple[int, Objection]]:
    """Each node that leads to the source, with the shortest cycle that an edge to it closes."""
    predecessors: list[list[int]] = [[] for _ in graph.ids]
    for node, targets in enumerate(graph.successors):
        for target in targets:
            predecessors[target].append(node)
    ways_back = {source: [graph.ids[source]]}  # only how each starts, if it is long
    lengths = {source: 1}
    reached = [source]
    for node in reached:  # which grows on the way
        cycle = [graph.ids[source], *ways_back[node]]
        yield node, Objection(DRAWN_CYCLE.name, describe_cycle(cycle, lengths[node]))
        for earlier in predecessors[node]:
            if earlier not in ways_back:
                ways_back[earlier] = [graph.ids[earlier], *ways_back[node][:_MOST_NAMES_KEPT]]
                lengths[earlier] = lengths[node] + 1
                reached.append(earlier)
