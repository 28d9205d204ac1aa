"""What a branch did to a diagram, on one figure that also has what it removed."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar

from archline.canonical.graph.document import END_KEYS, Record
from archline.canonical.graph.equality import same
from archline.checker.model.diagram import Diagram
from archline.checker.model.place import Ends
from archline.checker.pictures.box_grid import BoxGrid
from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import PADDING, node_boxes
from archline.checker.pictures.geometry import Point
from archline.checker.pictures.reading import figure_of

Change = Literal["added", "removed", "changed"]
_Key = TypeVar("_Key")

_NOT_COMPARED = {"x", "y", "w", "h", "pinned", *END_KEYS}


class Changes(NamedTuple):
    nodes: Mapping[str, Change] = {}
    edges: Mapping[Ends, Change] = {}


def changes_since(earlier: Diagram, diagram: Diagram) -> Changes:
    """Moving a node is no change."""
    return Changes(
        _compared(_node_records(earlier), _node_records(diagram)),
        _compared(_edge_records(earlier), _edge_records(diagram)),
    )


def with_removed(
    figure: Figure, positions: Mapping[str, Point], earlier: Diagram, changes: Changes
) -> Figure:
    """The figure, and what it has lost. A lost node keeps its position if that is still free."""
    before = figure_of(earlier)
    old_positions = {name: node.position for name, node in before.nodes.items() if node.position}
    old_boxes = node_boxes(before, old_positions)
    boxes = node_boxes(figure, positions)
    taken = BoxGrid([boxes[name] for name in figure.leaves], reach=0)
    leaves = set(figure.leaves)
    nodes = list(figure.nodes.values())
    for name, node in before.nodes.items():
        if name in figure.nodes:
            continue
        # Its kind, its lane and its region may have gone with it.
        if node.kind not in figure.kinds:
            node = node._replace(kind=None)
        if all(node.lane != lane.name for lane in figure.lanes):
            node = node._replace(lane=None)
        if all(node.region != region.name for region in figure.regions):
            node = node._replace(region=None)
        if node.parent is not None and node.parent in leaves:  # which must stay a box
            node = node._replace(parent=figure.nodes[node.parent].parent)
        if name in old_boxes and taken.overlapping(old_boxes[name].grown(PADDING)):
            node = node._replace(position=None)
        nodes.append(node)
    lost = [edge for edge in before.edges if changes.edges.get(edge.ends) == "removed"]
    return figure.with_parts(nodes, [*figure.edges, *lost])


def _compared(
    before: Mapping[_Key, list[Record]], now: Mapping[_Key, list[Record]]
) -> dict[_Key, Change]:
    changes: dict[_Key, Change] = dict.fromkeys(before.keys() - now.keys(), "removed")
    for key, records in now.items():
        if key not in before:
            changes[key] = "added"
        elif not same(before[key], records):
            changes[key] = "changed"
    return changes


def _node_records(diagram: Diagram) -> dict[str, list[Record]]:
    graph = diagram.graph
    return {
        name: [_compared_fields(record)]
        for name, record in zip(graph.ids, graph.nodes, strict=False)
    }


def _edge_records(diagram: Diagram) -> dict[Ends, list[Record]]:
    records: dict[Ends, list[Record]] = {}
    for number, record in enumerate(diagram.graph.edges):
        records.setdefault(diagram.graph.ends(number), []).append(_compared_fields(record))
    return records


def _compared_fields(record: Record) -> Record:
    return {key: value for key, value in record.items() if key not in _NOT_COMPARED}
