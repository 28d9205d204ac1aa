"""A diagram's nodes and edges in one spelling, whatever notation it was written in."""

from archline.canonical.graph.document import Record
from archline.checker.model.diagram import Diagram


def plain_records(diagram: Diagram) -> tuple[list[Record], list[Record]]:
    graph = diagram.graph
    nodes: list[Record] = [{"id": name} for name in graph.ids]
    for key in ("kind", "label"):
        for node, value in graph.field(key):
            if isinstance(value, str):
                nodes[node][key] = value
    for node, refs in graph.field("refs"):
        listed = refs if isinstance(refs, list) else [refs]
        nodes[node]["refs"] = [ref for ref in listed if isinstance(ref, str)]
    for node, parent in graph.parents.items():
        nodes[node]["parent"] = graph.ids[parent]
    for node in graph.containers:
        nodes[node]["container"] = True
    for node in graph.undeclared:
        nodes[node]["declared"] = False

    edges: list[Record] = []
    for edge, record in enumerate(graph.edges):
        edges.append(dict(zip(("from", "to"), graph.ends(edge), strict=True)))
        if isinstance(record.get("label"), str):
            edges[edge]["label"] = record["label"]
        if edge in graph.plain_links:
            edges[edge]["directed"] = False
    return nodes, edges
