"""A picture: a diagram in one view, with its boxes placed, its arrows routed and its marks."""

from collections.abc import Mapping
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import ArchlineError, LimitExceeded
from archline.canonical.base.wording import plural
from archline.checker.model.diagram import Diagram
from archline.checker.model.place import Ends
from archline.checker.pictures.assessment import Assessment
from archline.checker.pictures.captions import label_boxes, note_boxes, title_boxes
from archline.checker.pictures.changes import Changes, changes_since, with_removed
from archline.checker.pictures.excerpts import moved_together
from archline.checker.pictures.figure import Edge, Figure
from archline.checker.pictures.frames import Frame, lane_boxes, node_boxes, region_boxes
from archline.checker.pictures.geometry import Box, Point, around, centred_on
from archline.checker.pictures.layout.arranging import arrange
from archline.checker.pictures.limits import require_drawable
from archline.checker.pictures.marks import Mark, Marks
from archline.checker.pictures.overview import Choice, every_edge, overview
from archline.checker.pictures.reading import figure_of
from archline.checker.pictures.routing.curves import Route
from archline.checker.pictures.routing.reuse import Routing
from archline.checker.pictures.routing.router import Router
from archline.checker.pictures.siblings import is_dense
from archline.checker.pictures.sizes import Face, closed_face, face_of
from archline.checker.pictures.view import View, shown_of

_MOST_LABELS = 3  # of parallel edges, on their one arrow


class Arrow(NamedTuple):
    ends: Ends
    edges: list[int]  # by their numbers in the whole figure
    label: str
    is_directed: bool
    mark: Mark


class Earlier(NamedTuple):
    """The diagram as it was where this branch left `ref`."""

    ref: str
    diagram: Diagram


class Picture:
    """`whole` is the drawing, with what has been removed from it and the imports that it lacks.

    `figure` is the part of that which is on show. `positions` are those of the whole's leaves.
    """

    def __init__(
        self,
        diagram: Diagram,
        assessment: Assessment,
        view: View,
        whole: Figure,
        positions: Mapping[str, Point],
        marks: Marks,
        since: str | None,
    ) -> None:
        self.diagram = diagram
        self.assessment = assessment
        self.view = view
        self.whole = whole
        self.positions = positions
        self.marks = marks
        self.since = since  # the ref that its changes are counted from
        self.whole_boxes = node_boxes(whole, positions)
        self._shown = shown_of(whole, view)
        self.figure = self._shown.figure
        self.closed = self._shown.nodes_inside.keys()
        self.boxes = self._boxes()
        self.lanes = lane_boxes(self.figure, self.boxes)
        self.regions = region_boxes(self.figure, self.boxes)
        self.notes = note_boxes(
            self.figure, self.boxes, [*self.lanes.values(), *self.regions.values()]
        )
        self.router = Router(self.figure, self.boxes, self.notes.values())
        self.is_dense = is_dense(self.figure)
        self.choice = self._choose_arrows()
        self.arrows = [self._arrow(ends) for ends in sorted(self.choice.arrows)]

    @property
    def unstored(self) -> dict[str, Point]:
        """The positions that are on show and not in the file."""
        declared = self.diagram.graph.index
        nodes = self.whole.nodes
        return {
            name: at
            for name, at in self.positions.items()
            if name in declared and nodes[name].position is None
        }

    def route(self, earlier: Routing | None = None, *, may_sketch: bool = False) -> Routing:
        return self.router.routing(
            [arrow.ends for arrow in self.arrows], earlier, may_sketch=may_sketch
        )

    @cached_property
    def routes(self) -> dict[Ends, Route]:
        """The page's pictures have these set instead, from a quicker call of `route`."""
        return self.route().routes

    @cached_property
    def frames(self) -> list[Frame]:
        """The lanes, the regions and the open containers, from the back to the front."""
        figure = self.figure
        frames = []
        for what, areas, boxes in (
            ("lane", figure.lanes, self.lanes),
            ("region", figure.regions, self.regions),
        ):
            frames += [
                Frame(what, area.name, area.label, boxes[area.name])
                for area in areas
                if area.name in boxes
            ]
        for name in figure.containers:
            frames.append(Frame("container", name, figure.nodes[name].label, self.boxes[name]))
        return frames

    @cached_property
    def titles(self) -> dict[Frame, Box]:
        nodes = self.figure.nodes
        entering = []  # an arrow between two members of one container stays below its title
        for (source, target), route in self.routes.items():
            if nodes[source].parent is None or nodes[source].parent != nodes[target].parent:
                entering.append(route)
        return title_boxes(self.frames, entering)

    @cached_property
    def labels(self) -> dict[Ends, Box]:
        texts = {arrow.ends: arrow.label for arrow in self.arrows if arrow.label}
        solid = [*(self.boxes[name] for name in self.figure.leaves), *self.notes.values()]
        return label_boxes(texts, self.routes, [*solid, *self.titles.values()])

    @cached_property
    def bounds(self) -> Box:
        boxes = [*self.boxes.values(), *self.lanes.values(), *self.regions.values()]
        boxes += [*self.notes.values(), *self.labels.values()]
        boxes += [route.bounds for route in self.routes.values()]
        return around(boxes or [Box(0, 0, 0, 0)])

    def face(self, name: str) -> Face:
        """What is written in the box of a leaf, or of a container when it is closed."""
        node = self.whole.nodes[name]
        if name not in self.whole.members:
            return face_of(self.whole, node)
        leaves = [each for each in self.whole.inside(name) if each not in self.whole.members]
        return closed_face(node, plural(len(leaves), "node"))

    def closed_box(self, container: str) -> Box:
        return centred_on(self.whole_boxes[container].centre, self.face(container).size)

    def mark_of(self, name: str) -> Mark:
        shown = self._shown
        return self.marks.of_box(
            name, shown.nodes_inside.get(name, ()), shown.edges_inside.get(name, ())
        )

    def _boxes(self) -> dict[str, Box]:
        boxes = {name: self.whole_boxes[name] for name in self.figure.nodes}
        for name in boxes.keys() & self.closed:
            boxes[name] = self.closed_box(name)
        if not self.view.is_excerpt:
            return boxes
        # What had a place of its own would be left behind.
        figure = self.figure
        figure.notes = ()
        figure.lanes = [lane._replace(box=None) for lane in figure.lanes]
        figure.regions = [region._replace(box=None) for region in figure.regions]
        return moved_together(figure, {name: boxes[name] for name in figure.leaves})

    def _choose_arrows(self) -> Choice:
        mode = self.view.edges
        if mode == "all" or (mode == "auto" and not self.is_dense):
            return every_edge(self.figure)
        marks = self.marks
        standing_out = set()
        left_aside = set()
        for shown, number in enumerate(self._shown.edge_numbers):
            if marks.stands_out(number):
                standing_out.add(shown)
                if number in marks.undrawn or marks.change_of(number) == "removed":
                    left_aside.add(shown)
        return overview(self.figure, standing_out, left_aside, hides=self.view.focus is None)

    def _arrow(self, ends: Ends) -> Arrow:
        shown = sorted(self.choice.arrows[ends])
        edges = [self.figure.edges[number] for number in shown]
        labels = sorted({edge.label for edge in edges if edge.label and edge.ends == ends})
        if len(labels) > _MOST_LABELS:
            labels[_MOST_LABELS - 1 :] = [f"and {len(labels) - _MOST_LABELS + 1} more"]
        numbers = [self._shown.edge_numbers[number] for number in shown]
        mark = self.marks.of_arrow(numbers, points_upward=not self.choice.upward.isdisjoint(shown))
        is_directed = any(edge.is_directed for edge in edges)
        return Arrow(ends, numbers, "\n".join(labels), is_directed, mark)


def compose(
    diagram: Diagram,
    assessment: Assessment,
    view: View,
    earlier: Earlier | None = None,
    remembered: Mapping[str, Point] | None = None,
    rough: bool = False,
) -> Picture:
    """The picture, with what has changed since `earlier`.

    `remembered` are positions for nodes that have none stored. Raises `MissingExtra` if the rest
    need Graphviz, unless a `rough` layout will do, and `ArchlineError` past a picture's limits.
    """
    _require_drawable(diagram)
    figure = figure_of(diagram)
    positions = arrange(figure, assessment.layers, remembered=remembered, rough=rough)
    changes = Changes()
    since = None
    if earlier is not None:
        _require_drawable(earlier.diagram)
        since = earlier.ref
        changes = changes_since(earlier.diagram, diagram)
        figure = with_removed(figure, positions, earlier.diagram, changes)
        positions = arrange(figure, remembered=positions, rough=True)
    undrawn = _undrawn_edges(diagram, assessment)
    whole = figure.with_parts(figure.nodes.values(), [*figure.edges, *undrawn])
    marks = Marks(whole, assessment, changes, range(len(figure.edges), len(whole.edges)))
    return Picture(diagram, assessment, view, whole, positions, marks, since)


def _require_drawable(diagram: Diagram) -> None:
    try:
        require_drawable(diagram.graph)
    except LimitExceeded as error:
        raise ArchlineError(f"{diagram.place_of(error.path)}: {error}") from None


def _undrawn_edges(diagram: Diagram, assessment: Assessment) -> list[Edge]:
    """The assessment may be of an earlier version, so some may be drawn by now, or have no end."""
    if not assessment.undrawn:
        return []
    graph = diagram.graph
    drawn = set(map(graph.ends, range(len(graph.edges))))
    undrawn = [ends for ends in assessment.undrawn if ends not in drawn]
    return [
        Edge(*ends) for ends in undrawn if ends.source in graph.index and ends.target in graph.index
    ]
