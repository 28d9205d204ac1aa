"""Keeping the routes that an edit leaves alone, so that the page's next picture is quick."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from archline.checker.model.place import Ends
from archline.checker.pictures.box_grid import BoxGrid
from archline.checker.pictures.figure import Figure
from archline.checker.pictures.geometry import Box
from archline.checker.pictures.routing.curves import Route
from archline.checker.pictures.routing.ports import Plan, Port

_NEAR = 30  # an arrow this close to a box may have been led round it


class Routed(NamedTuple):
    plan: Plan
    ports: list[Port]
    route: Route


class Routing(NamedTuple):
    """The arrows of one picture, and the boxes that they were led round."""

    boxes: Mapping[str, Box]
    notes: frozenset[Box]
    arrows: Mapping[Ends, Routed]
    sketches: Mapping[Ends, Route] = {}  # of the arrows that have yet to be routed

    @property
    def routes(self) -> dict[Ends, Route]:
        return {ends: routed.route for ends, routed in self.arrows.items()} | dict(self.sketches)

    def is_of(
        self, boxes: Mapping[str, Box], notes: frozenset[Box], arrows: Iterable[Ends]
    ) -> bool:
        """Whether it has just those arrows among just those boxes, as after most edits of text."""
        has_same_obstacles = self.boxes == boxes and self.notes == notes
        return has_same_obstacles and not self.sketches and self.arrows.keys() == set(arrows)


def still_good(
    earlier: Routing, figure: Figure, boxes: Mapping[str, Box], notes: frozenset[Box]
) -> dict[Ends, Routed]:
    """The earlier arrows that are near no box which has come, gone or changed since."""
    changed = sorted(earlier.boxes.items() ^ boxes.items())
    changed_names = {name for name, _ in changed}
    obstacles = BoxGrid([*(box for _, box in changed), *(earlier.notes ^ notes)], _NEAR)
    good = {}
    for ends, routed in earlier.arrows.items():
        if ends.source == ends.target or not changed_names.isdisjoint(ends):
            continue
        near = obstacles.overlapping(routed.route.bounds.grown(_NEAR))
        if near:
            around = {*figure.lineage(ends.source), *figure.lineage(ends.target)}
            ignored = {each for each in near if each < len(changed) and changed[each][0] in around}
            if not obstacles.is_clear(routed.route.points, _NEAR, ignored):
                continue
        good[ends] = routed
    return good
