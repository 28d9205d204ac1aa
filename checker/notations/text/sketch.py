"""What the parser of a text notation takes in, lines, and what it gives back, sketches."""

from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.canonical.base.line_ends import text_to_lf
from archline.canonical.graph.document import Record
from archline.checker.model.conventions import Conventions
from archline.checker.model.place import Place

MAX_LINE_BYTES = 1024 * 1024


class Line(NamedTuple):
    text: str
    place: Place


class PlacedError(NamedTuple):
    """Something that makes a diagram unreadable, and where it is."""

    place: Place
    error: InvalidInput


class Sketch:
    """One diagram as it was parsed: nodes and edges in the order written, each with its place.

    archline's settings are not yet applied to it.
    """

    def __init__(self, place: Place) -> None:
        self.place = place
        # What the diagram is if it shows no structure, in words: "a sequence diagram".
        self.other_family: str | None = None
        self.is_flowchart = False  # judged only on request, since many are process flows
        self.nodes: dict[str, Record] = {}
        self.node_places: dict[str, Place] = {}
        self.edges: list[Record] = []
        self.edge_places: list[Place] = []
        self.comments: list[Line] = []  # without the comment mark; they may hold settings
        self.ignored: list[Line] = []  # statements that might hold structure, and were not read
        self.errors: list[PlacedError] = []
        self.includes: list[str] = []  # from the repository root, even if missing
        self.conventions = Conventions()

    def mention(self, id: str, place: Place, parent: str | None = None) -> Record:
        """The node's record, which is added if new. A node that is only mentioned is undeclared."""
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
        """The node's record, now declared. It stays in the container where it first appeared."""
        node = self.mention(id, place, parent)
        is_first_declaration = "declared" in node
        if is_first_declaration:
            del node["declared"]
            self.node_places[id] = place
        if kind:
            node["kind"] = kind
        if label and label != id:
            node["label"] = label
        if container:
            node["container"] = True
        return node

    def add_edge(
        self, start: str, end: str, place: Place, label: str | None = None, *, directed: bool = True
    ) -> None:
        """Add an edge from the dependent to what it depends on."""
        self.mention(start, place)
        self.mention(end, place)
        edge: Record = {"from": start, "to": end}
        if label:
            edge["label"] = label
        if not directed:
            edge["directed"] = False
        self.edges.append(edge)
        self.edge_places.append(place)

    def add_arrow(
        self,
        left: str,
        right: str,
        place: Place,
        label: str | None,
        *,
        points_right: bool,
        points_left: bool,
        is_inheritance: bool = False,
        is_step: bool = False,
    ) -> None:
        """Add an edge for each way that a line points, or a plain link if it points neither way.

        `is_step` says that the notation numbers it, as one step of a story.
        """
        first = len(self.edges)
        if points_right:
            self.add_edge(left, right, place, label)
        if points_left:
            self.add_edge(right, left, place, label)
        if points_right and points_left:
            self.conventions.interactions.update((first, first + 1))
        elif not (points_right or points_left):
            self.add_edge(left, right, place, label, directed=False)
        elif is_step:
            self.conventions.interactions.add(first)
        elif is_inheritance:
            self.conventions.inheritance.add(first)

    def fail(self, place: Place, cause: str, error_type: type[InvalidInput] = InvalidInput) -> None:
        """Note what makes the diagram unreadable, such as a block that is never closed."""
        self.errors.append(PlacedError(place, error_type(cause)))


def split_lines(text: str, file: str) -> list[Line]:
    """The text's lines, each with its place. Raises `LimitExceeded` for one past the limit."""
    lines = []
    for number, row in enumerate(text_to_lf(text).split("\n"), 1):
        require_short_line(row, number)
        lines.append(Line(row, Place(file, number)))
    return lines


def require_short_line(text: str, number: int | None) -> None:
    if len(text.encode()) > MAX_LINE_BYTES:
        raise LimitExceeded("the line is longer than the limit of 1 MiB", number)
