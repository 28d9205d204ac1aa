"""A diagram in any notation, and the file that it was read from."""

from collections.abc import Callable
from typing import Any

from archline.canonical.base.errors import JsonPath
from archline.canonical.graph.document import Document
from archline.checker.files.paths import beside
from archline.checker.model.graph import Graph
from archline.checker.model.place import Place


class Diagram:
    """A graph document, and where each of its parts was written.

    Raises `InvalidInput` if the document cannot be read as a graph.
    """

    def __init__(
        self,
        file: str,
        notation: str,
        document: Document,
        place_of: Callable[[JsonPath], Place],
        name: str = "",
    ) -> None:
        self.name = name or file  # `FILE#2` in a file of several diagrams
        self.file = file
        self.notation = notation
        self.document = document
        self.place_of = place_of
        self.graph = Graph(document)

    def path_setting(self, key: str) -> str | None:
        """The `matrix`, `parent` or `root` setting, as a path from the repository root."""
        value = self.document.get("archline", {}).get(key)
        return None if value is None else beside(self.file, value)

    @property
    def reconciles(self) -> bool:
        return self.document.get("archline", {}).get("reconcile") is True

    def node_place(self, node: int) -> Place:
        return self.place_of(("nodes", node))

    def ref_place(self, node: int, position: int) -> Place:
        own_line = self.notation != "graph"  # a text diagram has its refs in comments
        return self.place_of(("nodes", node, "refs", position) if own_line else ("nodes", node))

    def edge_place(self, edge: int) -> Place:
        return self.place_of((self.graph.edge_key, edge))

    def edge_kind(self, edge: int) -> object:
        """A text diagram has no kinds, so there an edge's label serves as one."""
        return self.graph.edges[edge].get("kind" if self.notation == "graph" else "label")

    def edge_evidence(self, edge: int) -> dict[str, Any]:
        start, end = self.graph.ends(edge)
        return {"from": start, "to": end, "line": self.edge_place(edge).line}

    def table(self, key: str) -> dict[str, tuple[Any, JsonPath]] | None:
        """A table such as `kinds`: an object, or a list of names or of records with ids."""
        table = self.document.get(key)
        if isinstance(table, dict):
            return {name: (entry, (key, name)) for name, entry in table.items()}
        if not isinstance(table, list):
            return None
        return {
            str(entry.get("id", at) if isinstance(entry, dict) else entry): (entry, (key, at))
            for at, entry in enumerate(table)
        }
