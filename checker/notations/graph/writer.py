"""Writing a sorted graph document."""

from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.document import Record
from archline.checker.notations.writers import Writer


def write(nodes: list[Record], edges: list[Record]) -> str:
    document = {"archline": {"order": "sorted"}, "nodes": nodes, "edges": edges}
    return serialize_graph(document).decode()


WRITER: Writer = write
