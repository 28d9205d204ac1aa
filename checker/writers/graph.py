"""A sorted graph document."""

from archline.canonical.document import Record
from archline.canonical.serialize import serialize_graph


def write(nodes: list[Record], edges: list[Record]) -> str:
    return serialize_graph(
        {"archline": {"order": "sorted"}, "nodes": nodes, "edges": edges}
    ).decode()
