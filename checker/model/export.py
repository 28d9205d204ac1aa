"""A diagram's nodes and edges in one spelling, whatever notation it was written in."""

from archline.canonical.graph.document import Record
from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import Graph, strings_in


def plain_records(diagram: Diagram) -> tuple[list[Record], list[Record]]:
    """The nodes and the edges, with only the fields that every notation can show."""
    return _plain_nodes(diagram.graph), _plain_edges(diagram.graph)


def _plain_nodes(graph: Graph) -> list[Record]:
    nodes: list[Record] = [{"id": name} for name in graph.ids]
    for key in ("kind", "label"):
        for node, value in graph.field(key):
            if isinstance(value, str):
                nodes[node][key] = value
    for node, refs in graph.field("refs"):
        nodes[node]["refs"] = strings_in(refs)
    for node, parent in graph.parents.items():
        nodes[node]["parent"] = graph.ids[parent]
    for node in graph.containers:
        nodes[node]["container"] = True
    for node in graph.undeclared:
        nodes[node]["declared"] = False
    return nodes


def _plain_edges(graph: Graph) -> list[Record]:
    edges = []
    for edge, record in enumerate(graph.edges):
        ends = graph.ends(edge)
        plain: Record = {"from": ends.source, "to": ends.target}
        if isinstance(record.get("label"), str):
            plain["label"] = record["label"]
        if edge in graph.plain_links:
            plain["directed"] = False
        edges.append(plain)
    return edges
