"""A diagram in any notation."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.graph.document import Document, is_id
from archline.checker.files.paths import beside
from archline.checker.model.graph import Graph
from archline.checker.model.place import Place

if TYPE_CHECKING:
    from archline.checker.model.conventions import Conventions

# Each field of a node that names an entry of a table, with that table's key in the document.
TABLES = {"kind": "kinds", "class": "classes", "lane": "lanes", "region": "regions"}


class TableEntry(NamedTuple):
    """An entry of a document's table, such as one of its `kinds`."""

    value: Any
    path: JsonPath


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
        conventions: "Conventions | None" = None,
    ) -> None:
        self.name = name or file  # `FILE#2` in a file of several diagrams
        self.file = file
        self.notation = notation
        self.document = document
        self.place_of = place_of
        self.graph = Graph(document)
        self.conventions = conventions  # only of a text diagram that has not opted in

    @property
    def is_graph_document(self) -> bool:
        """Whether it is a `*.graph.json`, which archline can edit, rather than a text diagram."""
        return self.notation == "graph"

    @property
    def settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = self.document.get("archline", {})
        return settings

    def path_setting(self, key: str) -> str | None:
        """A setting such as `matrix` or `root`, as a path from the repository root."""
        value = self.settings.get(key)
        if value is None:
            return None
        return beside(self.file, value)

    @property
    def root(self) -> str:
        """The folder that its refs start from."""
        return self.path_setting("root") or ""

    @property
    def reconciles(self) -> bool:
        """Whether it asks for the code's imports to be held to it."""
        return self.settings.get("reconcile", False) is not False

    @property
    def must_draw_imports(self) -> bool:
        """Whether each import between two nodes needs an edge, and not only the matrix's leave."""
        return self.settings.get("reconcile") is True

    @property
    def has_tables(self) -> bool:
        return any(key in self.document for key in TABLES.values())

    @property
    def has_table_references(self) -> bool:
        """Whether a table other than the nodes and the edges has a field that may name a node."""
        others = self.document.keys() - {"archline", "nodes", self.graph.edge_key}
        if not any(isinstance(self.document[key], list | dict) for key in others):
            return False
        from archline.canonical.graph.references import table_references  # many have no table

        return any(table_references(self.document))

    def node_place(self, node: int) -> Place:
        return self.place_of(("nodes", node))

    def ref_place(self, node: int, position: int) -> Place:
        """The node's own line. A text diagram has its refs in comments, so there the comment's."""
        if self.is_graph_document:
            return self.node_place(node)
        return self.place_of(("nodes", node, "refs", position))

    def edge_place(self, edge: int) -> Place:
        return self.place_of((self.graph.edge_key, edge))

    def edge_kind(self, edge: int) -> object:
        """The edge's `kind`. A text diagram has no kinds, so there its label serves as one."""
        record = self.graph.edges[edge]
        if self.is_graph_document:
            return record.get("kind")
        return record.get("label")

    def entry_name(self, section: str, entry: int | str) -> str:
        """An edge as `a -> b`, and another table's entry by its key, its id or its position."""
        if section == self.graph.edge_key:
            return str(self.graph.ends(int(entry)))
        record = self.document[section][entry]
        if isinstance(entry, int) and is_id(record.get("id")):
            return f"{section}.{record['id']}"
        return f"{section}.{entry}"

    def node_evidence(self, node: int) -> dict[str, object]:
        """The node, as the JSON report cites one."""
        return {"id": self.graph.ids[node], "line": self.node_place(node).line}

    def edge_evidence(self, edge: int) -> dict[str, object]:
        """The edge, as the JSON report cites one."""
        ends = self.graph.ends(edge)
        return {"from": ends.source, "to": ends.target, "line": self.edge_place(edge).line}

    def table(self, key: str) -> dict[str, TableEntry] | None:
        """A table such as `kinds`, by name, or None if the document has none.

        It may be written as an object, or as a list of names or of records with ids.
        """
        table = self.document.get(key)
        if isinstance(table, dict):
            return {name: TableEntry(value, (key, name)) for name, value in table.items()}
        if not isinstance(table, list):
            return None
        entries = {}
        for position, value in enumerate(table):
            name = value
            if isinstance(value, dict):
                name = value.get("id", position)
            entries[str(name)] = TableEntry(value, (key, position))
        return entries


def diagram_in_memory(path: str, document: Document) -> Diagram:
    """The diagram of a graph document that has no text, and so no lines."""
    return Diagram(path, "graph", document, lambda _: Place(path))
