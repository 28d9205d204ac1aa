"""A diagram in any notation, and the file that it was read from."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from archline.canonical.document import Document
from archline.canonical.errors import JsonPath
from archline.checker.findings import Finding, Place
from archline.checker.graph import Graph
from archline.checker.tree import beside


class Diagram:
    """A graph document, and where each of its parts was written.

    Raises `InvalidInput` if the document cannot be read as a graph.
    """

    def __init__(
        self, file: str, notation: str, document: Document, place_of: Callable[[JsonPath], Place]
    ) -> None:
        self.name = file
        self.file = file
        self.notation = notation
        self.document = document
        self.place_of = place_of
        self.graph = Graph(document)

    def path_setting(self, key: str) -> str | None:
        """The `matrix`, `parent` or `root` setting, as a path from the repository root."""
        value = self.document.get("archline", {}).get(key)
        return None if value is None else beside(self.file, value)

    def node_place(self, node: int) -> Place:
        return self.place_of(("nodes", node))

    def edge_place(self, edge: int) -> Place:
        return self.place_of((self.graph.edge_key, edge))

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


class Source(NamedTuple):
    """What reading one file gave."""

    file: str
    notation: str
    diagrams: Sequence[Diagram] = ()
    findings: Sequence[Finding] = ()  # about the text itself
    unreadable: bool = False
