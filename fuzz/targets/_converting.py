"""Converting a diagram to each notation that is read, and reading it back."""

from collections import Counter

from archline.canonical.base.errors import MAX_NESTING
from archline.checker.files.tree import MemoryTree
from archline.checker.model.diagram import Diagram
from archline.checker.model.export import plain_records
from archline.checker.notations import writers
from archline.checker.notations.reading import read_diagram_file
from archline.checker.notations.registry import NOTATIONS, Interest


def require_round_trip(diagram: Diagram) -> None:
    """The nodes and edges come back, with their containers, labels and refs."""
    graph = diagram.graph
    if not graph.ids or len(graph.containers) > MAX_NESTING:
        return  # PlantUML takes the first for a file of styles, and the second may be too deep
    unlabelled = set(graph.names(graph.undeclared))  # a label would declare them
    for name, notation in NOTATIONS.items():
        if notation.has_writer:
            path = f"converted{notation.suffixes[0]}"
            text = writers.write(*plain_records(diagram), name)
            tree = MemoryTree({path: text.encode()})
            file = read_diagram_file(tree, path, name, Interest.DEMANDED)
            assert not file.faults, text
            [converted] = file.diagrams
            assert _structure(converted, unlabelled) == _structure(diagram, unlabelled), text


def _structure(diagram: Diagram, unlabelled: set[str]) -> tuple[dict[str, object], Counter[object]]:
    nodes, edges = plain_records(diagram)
    by_id: dict[str, object] = {}
    for node in nodes:
        label = node.get("label") or node["id"]
        if node["id"] in unlabelled:
            label = None
        by_id[node["id"]] = (node.get("parent"), label, node.get("refs") or [])
    lines = Counter()
    for edge in edges:
        lines[edge["from"], edge["to"], edge.get("label") or "", edge.get("directed")] += 1
    return by_id, lines
