"""What the reader of a text notation draws on."""

from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.canonical.graph.document import Record
from archline.checker.model.place import Place

MAX_LINE_BYTES = 1024 * 1024


class Line(NamedTuple):
    text: str
    place: Place


class Fault(NamedTuple):
    place: Place
    error: InvalidInput


class Sketch:
    """One diagram's nodes and edges, in the order that they were written, each with its place."""

    def __init__(self, place: Place) -> None:
        self.place = place
        # What the diagram is if it shows no structure, in words: "a sequence diagram".
        self.other_family: str | None = None
        self.is_flowchart = False  # judged only on request, since many are process flows
        self.nodes: dict[str, Record] = {}
        self.node_places: dict[str, Place] = {}
        self.edges: list[tuple[Record, Place]] = []
        self.comments: list[Line] = []  # without the comment mark; settings ride in them
        self.ignored: list[Line] = []  # statements that might hold structure, and were not read
        self.faults: list[Fault] = []
        self.includes: list[str] = []  # from the repository root, even if missing

    def mention(self, id: str, place: Place, parent: str | None = None) -> Record:
        """The node's record. A name that is only ever mentioned is undeclared."""
        if id not in self.nodes:
            self.nodes[id] = {"id": id, "declared": False}
            self.node_places[id] = place
            if parent is not None and parent != id:
                self.nodes[id]["parent"] = parent
        return self.nodes[id]

    def declare(
        self,
        id: str,
        place: Place,
        *,
        kind: str | None = None,
        label: str | None = None,
        parent: str | None = None,
        container: bool = False,
    ) -> Record:
        """A node stays in the container where it first appeared."""
        record = self.mention(id, place, parent)
        if record.pop("declared", True) is False:
            self.node_places[id] = place
        fields = {"kind": kind, "label": label if label != id else None, "container": container}
        record.update((key, value) for key, value in fields.items() if value)
        return record

    def link(
        self, start: str, end: str, place: Place, label: str | None = None, *, directed: bool = True
    ) -> None:
        """An edge from the dependent to what it depends on."""
        self.mention(start, place)
        self.mention(end, place)
        record: Record = {"from": start, "to": end}
        if label:
            record["label"] = label
        if not directed:
            record["directed"] = False
        self.edges.append((record, place))

    def fail(self, place: Place, cause: str, error: type[InvalidInput] = InvalidInput) -> None:
        """Something that makes the diagram unreadable, such as a block that is never closed."""
        self.faults.append(Fault(place, error(cause)))


def split_lines(text: str, file: str) -> list[Line]:
    """Raises `LimitExceeded` for a line past the limit."""
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if len(text) * 4 > MAX_LINE_BYTES:
        for number, row in enumerate(rows, 1):
            if len(row) * 4 > MAX_LINE_BYTES and len(row.encode()) > MAX_LINE_BYTES:
                raise LimitExceeded("the line is longer than the limit of 1 MiB", number)
    return [Line(row, Place(file, number)) for number, row in enumerate(rows, 1)]
