"""Telling a renamed node from one that went and another that came."""

from collections.abc import Callable, Hashable, Set

from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import Graph

# What each of some nodes is known by, apart from its id. A node with nothing to go by is left out.
_Marks = Callable[[Graph, Set[int], dict[str, str]], dict[int, Hashable]]


def node_renames(old: Diagram, new: Diagram) -> dict[str, str]:
    """The new id of each renamed node, by its old id.

    A node that went is taken for one that came if they alone share their refs or packages, or else
    their edges, members and container.
    """
    before = old.graph
    after = new.graph
    ids_now = {name: name for name in before.ids if name in after.index}
    renames: dict[str, str] = {}
    marks: _Marks
    for marks in (_by_code, _by_neighbours):
        taken = set(ids_now.values())
        gone = {node for node, name in enumerate(before.ids) if name not in ids_now}
        come = {node for node, name in enumerate(after.ids) if name not in taken}
        if not gone or not come:
            break
        old_nodes = _unique(marks(before, gone, ids_now))
        new_nodes = _unique(marks(after, come, {name: name for name in taken}))
        for mark, node in old_nodes.items():
            if mark in new_nodes:
                renames[before.ids[node]] = after.ids[new_nodes[mark]]
        ids_now.update(renames)
    return renames


def _unique(marks: dict[int, Hashable]) -> dict[Hashable, int]:
    """The node that has each mark, if only one does."""
    nodes: dict[Hashable, list[int]] = {}
    for node, mark in marks.items():
        nodes.setdefault(mark, []).append(node)
    return {mark: alike[0] for mark, alike in nodes.items() if len(alike) == 1}


def _by_code(graph: Graph, nodes: Set[int], ids_now: dict[str, str]) -> dict[int, Hashable]:
    marks: dict[int, Hashable] = {}
    for key in ("packages", "refs"):
        for node, value in graph.field(key):
            if node in nodes and value:
                marks[node] = (key, str(value))
    return marks


def _by_neighbours(graph: Graph, nodes: Set[int], ids_now: dict[str, str]) -> dict[int, Hashable]:
    """A neighbour that is not in `ids_now` may have been renamed too, and so goes by no name."""
    ties: dict[int, set[tuple[str, str | None]]] = {}
    for kind, pairs in (("edge", graph.pairs()), ("container", graph.parents.items())):
        for source, target in pairs:
            if source in nodes:
                ties.setdefault(source, set()).add((f"{kind} to", ids_now.get(graph.ids[target])))
            if target in nodes:
                ties.setdefault(target, set()).add((f"{kind} of", ids_now.get(graph.ids[source])))
    return {node: frozenset(found) for node, found in ties.items()}
