"""Writing a diagram in another notation. Each is a module with `write(nodes, edges) -> str`."""

from importlib import import_module

from archline.canonical.graph.document import Record

TARGETS = ("graph", "mermaid", "plantuml", "dot")


def write(nodes: list[Record], edges: list[Record], target: str) -> str:
    """The records are as `export.plain_records` gives them."""
    text: str = import_module(f"{__package__}.{target}.writer").write(nodes, edges)
    return text
