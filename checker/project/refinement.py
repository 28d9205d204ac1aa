"""Comparing a graph with the parent that it refines. They share a node by its id."""

from typing import NamedTuple

from archline.checker.model.graph import Graph
from archline.checker.model.tangles import shortest_path


class Refinement(NamedTuple):
    inherited: int  # child edges that the parent draws too
    new: int  # child edges with an end that the parent lacks
    invented: list[int]  # the other child edges
    expanded: list[int]  # parent edges that the child replaces with a path
    missing: list[int]  # parent edges between the child's nodes that it does not show at all


def compare(parent: Graph, child: Graph) -> Refinement:
    shared = _edges_among(child, parent)
    invented = _not_drawn(child, shared, parent)
    absent = _not_drawn(parent, _edges_among(parent, child), child)
    expanded = [edge for edge in absent if any(_leads(child, *way) for way in _ways(parent, edge))]
    missing = sorted(set(absent).difference(expanded))
    inherited, new = len(shared) - len(invented), len(child.edges) - len(shared)
    return Refinement(inherited, new, invented, expanded, missing)


def _edges_among(graph: Graph, other: Graph) -> list[int]:
    """The edges of `graph` whose ends `other` has too."""
    edges = range(len(graph.edges))
    return [edge for edge in edges if all(end in other.index for end in graph.ends(edge))]


def _not_drawn(graph: Graph, edges: list[int], other: Graph) -> list[int]:
    drawn = {way for edge in range(len(other.edges)) for way in _ways(other, edge)}
    return [edge for edge in edges if drawn.isdisjoint(_ways(graph, edge))]


def _ways(graph: Graph, edge: int) -> list[tuple[str, str]]:
    """A plain link joins its ends whichever way round it is written."""
    start, end = graph.ends(edge)
    return [(start, end), (end, start)] if edge in graph.plain_links else [(start, end)]


def _leads(graph: Graph, start_id: str, end_id: str) -> bool:
    """A child often opens a node up into a container, whose members then carry its edges."""
    start, end = graph.index[start_id], graph.index[end_id]

    def onward(node: int) -> list[int]:
        inside = graph.members(start) if node == start else []
        return [target for source in (node, *inside) for target in graph.successors[source]]

    return bool(shortest_path(start, onward, lambda node: node == end or graph.contains(end, node)))
