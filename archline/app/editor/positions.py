"""Where the nodes that have no stored position were last shown, so that they stay there."""

from collections.abc import Mapping

from archline.canonical.graph.document import Document
from archline.canonical.graph.renames import node_renames
from archline.canonical.jsontext.numbers import is_number
from archline.checker.model.graph import Graph

Point = tuple[int, int]

_SURROUNDINGS = ("parent", "lane", "region")


class Positions:
    """A position outlasts its node's removal or move, so that an undo puts it back as it was."""

    def __init__(self) -> None:
        self._points: dict[str, Point] = {}
        self._homes: dict[str, str] = {}  # what each node was in, when it was shown there
        self._document: Document = {"nodes": []}

    def fitting(self, document: Document, graph: Graph) -> dict[str, Point]:
        """Those that still hold in this version of the diagram."""
        renamed = node_renames(self._document, document).likely
        old_ids = {new: old for old, new in renamed.items()}
        points = dict(self._points)
        for name, home in _homes(graph, old_ids).items():
            old_id = old_ids.get(name, name)
            if old_id in self._points and self._homes.get(old_id, home) == home:
                points[name] = self._points[old_id]
            else:
                points.pop(name, None)
        return points

    def note(self, document: Document, graph: Graph, points: Mapping[str, Point]) -> None:
        """Takes the place of all that was remembered."""
        self._points = dict(points)
        self._homes.update(_homes(graph, {}))
        self._document = document

    def store_in(self, document: Document) -> None:
        """Writes them into the records that have no position."""
        graph = Graph(document)
        points = self.fitting(document, graph)
        with_members = set(graph.parents.values())
        for node, record in enumerate(graph.nodes):
            name = graph.ids[node]
            is_stored = is_number(record.get("x")) and is_number(record.get("y"))
            if name in points and not is_stored and node not in with_members:
                record["x"], record["y"] = points[name]


def _homes(graph: Graph, old_ids: Mapping[str, str]) -> dict[str, str]:
    """The container, lane and region of each node. A renamed container goes by its old id."""
    homes = dict.fromkeys(graph.ids, "")
    for key in _SURROUNDINGS:
        for node, value in graph.field(key):
            place = str(value)
            if key == "parent":
                place = old_ids.get(place, place)
            homes[graph.ids[node]] += f"{key}={place!r} "
    return homes
