"""A sorted graph document."""

from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.document import Record


def write(nodes: list[Record], edges: list[Record]) -> str:
    return serialize_graph(
        {"archline": {"order": "sorted"}, "nodes": nodes, "edges": edges}
    ).decode()
