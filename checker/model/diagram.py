"""A diagram in any notation, and the file that it was read from."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.wording import plural
from archline.canonical.graph.document import Document
from archline.checker.files.tree import beside
from archline.checker.model.findings import Finding, Place
from archline.checker.model.graph import Graph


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


class Skipped(NamedTuple):
    name: str
    notation: str
    reason: str
    diagram: Diagram | None  # one that is not judged itself can still be another's parent


class Source(NamedTuple):
    """What reading one file gave."""

    file: str
    notation: str
    diagrams: Sequence[Diagram] = ()
    findings: Sequence[Finding] = ()  # about the text itself
    unreadable: bool = False  # in whole or in part
    skipped: Sequence[Skipped] = ()
    includes: Sequence[str] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.diagrams or self.skipped or self.unreadable)


def split_name(name: str) -> tuple[str, str]:
    """`a.puml#2` as the file and `#2`."""
    file, mark, number = name.rpartition("#")
    return (file, mark + number) if mark and number.isdecimal() else (name, "")


def pick_diagram(name: str, source_at: Callable[[str], Source | None]) -> Diagram | str:
    """The diagram of that name, or else why there is none, in words that follow the name."""
    file, number = (name, "") if source_at(name) else split_name(name)
    source = source_at(file)
    if source is None:
        return "is not there"
    drawn = [*source.diagrams, *(s.diagram for s in source.skipped if s.diagram)]
    if source.is_empty:
        return "has no fenced diagram with an `archline:` comment"
    if number:
        total = len(source.diagrams) + len(source.skipped)
        if not source.unreadable and not 0 < int(number[1:10]) <= total:
            return f"is not there: the file has {plural(total, 'diagram')}"
        drawn = [d for d in drawn if d.name == name or (number, d.name) == ("#1", file)]
    if len(drawn) > 1:
        return f"holds {len(drawn)} diagrams; name one, as in {drawn[0].name}"
    return drawn[0] if drawn else "holds no structure diagram that can be read"
