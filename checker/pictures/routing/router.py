"""The route of each arrow: one curve if nothing is in its way, and else a detour."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from archline.checker.model.place import Ends
from archline.checker.pictures.figure import Figure
from archline.checker.pictures.geometry import Box, Point
from archline.checker.pictures.routing.curves import HEAD_LENGTH, Route, rounded, sweep
from archline.checker.pictures.routing.detours import detour
from archline.checker.pictures.routing.obstacles import Obstacles
from archline.checker.pictures.routing.ports import (
    RIGHT,
    Port,
    flows_sideways,
    middle_port,
    ports_of,
)


class _Room(NamedTuple):
    """How much room a detour takes."""

    clearance: int  # from each box
    lead_out: int  # how far it runs straight from its source
    lead_in: int
    rounding: int  # of its corners, which brings it nearer to the boxes


_AMPLE = _Room(clearance=11, lead_out=14, lead_in=HEAD_LENGTH + 10, rounding=28)
_TIGHT = _Room(clearance=2, lead_out=5, lead_in=HEAD_LENGTH, rounding=5)
_NEAR_MISS = 4
_TRACK_WIDTH = 5  # between two arrows that pass a box on the same side
_TRACKS = 4
_LOOP_REACH = 26


class Router:
    """Leads arrows round the figure's boxes, its `notes`, and the containers that hold no end."""

    def __init__(self, figure: Figure, boxes: Mapping[str, Box], notes: Iterable[Box]) -> None:
        self._figure = figure
        self._boxes = boxes
        names = [*figure.containers, *figure.leaves]
        self._numbers = {name: number for number, name in enumerate(names)}
        self._containers = range(len(figure.containers))
        self._obstacles = Obstacles([*map(boxes.__getitem__, names), *notes], _AMPLE.clearance + 1)
        self._open_sides: dict[tuple[str, Point], bool] = {}

    def routes(self, arrows: Sequence[Ends]) -> dict[Ends, Route]:
        routes = {}
        between_two = [ends for ends in arrows if ends.source != ends.target]
        sideways = flows_sideways(between_two, self._boxes)
        ports = ports_of(between_two, self._boxes, self._is_open, sideways)
        passes: Counter[tuple[int, int]] = Counter()
        for ends in arrows:
            if ends in ports:
                routes[ends] = self._route(ends, ports[ends], passes)
            else:
                routes[ends] = _loop(self._boxes[ends.source])
        return routes

    def _route(self, ends: Ends, ports: list[Port], passes: Counter[tuple[int, int]]) -> Route:
        start, end = ports
        own = {self._numbers[name] for name in ends}
        around = self._around(ends.source) | self._around(ends.target)
        if _face_each_other(start, end):
            route = sweep(start, end)
            if self._obstacles.is_clear(route.points, _NEAR_MISS, around | own):
                return route
        for room in (_AMPLE, _TIGHT):
            corners = self._detour(start, end, room, around)
            if corners is not None:
                return rounded(
                    start, self._on_own_track(corners, around, passes), end, room.rounding
                )
        # What lies over an end cannot be gone round, and crossing a container is the lesser evil.
        first = start.stepped(_TIGHT.lead_out)
        last = end.stepped(_TIGHT.lead_in)
        over_ends = [
            *self._obstacles.at(first, _TIGHT.clearance),
            *self._obstacles.at(last, _TIGHT.clearance),
        ]
        corners = self._detour(start, end, _TIGHT, {*self._containers, *over_ends})
        return rounded(start, corners or [first, last], end, _TIGHT.rounding)

    def _detour(self, start: Port, end: Port, room: _Room, ignored: set[int]) -> list[Point] | None:
        first = start.stepped(room.lead_out)
        last = end.stepped(room.lead_in)
        for point in (first, last):
            if not ignored.issuperset(self._obstacles.at(point, room.clearance - 1)):
                return None
        return detour(first, last, self._obstacles, ignored, room.clearance)

    def _on_own_track(
        self, corners: list[Point], ignored: set[int], passes: Counter[tuple[int, int]]
    ) -> list[Point]:
        """The corners, moved outwards where earlier arrows have passed the same side of a box."""
        clearance = _AMPLE.clearance
        moved = list(corners)
        sides = set()
        for at in range(1, len(corners) - 1):
            x, y = corners[at]
            for number in self._obstacles.at((x, y), clearance + 1):
                box = self._obstacles.boxes[number]
                if number in ignored or x not in (box.x - clearance, box.right + clearance):
                    continue
                across = 1 if x > box.x else -1
                down = 1 if y > box.y else -1
                sides.add((number, across))
                offset = passes[number, across] % _TRACKS * _TRACK_WIDTH
                moved[at] = (x + across * offset, y + down * offset // 2)
        passes.update(sides)
        if moved == corners or self._obstacles.is_clear(moved, clearance - 3, ignored):
            return moved
        return corners

    def _around(self, name: str) -> set[int]:
        return {self._numbers[each] for each in self._figure.lineage(name)[1:]}

    def _is_open(self, name: str, side: Point) -> bool:
        if (name, side) not in self._open_sides:
            ahead = middle_port(self._boxes[name], side).stepped(_AMPLE.lead_in)
            near = self._obstacles.at(ahead, _AMPLE.clearance - 1)
            self._open_sides[name, side] = all(number in self._containers for number in near)
        return self._open_sides[name, side]


def _face_each_other(start: Port, end: Port) -> bool:
    across, down = start.direction
    gap = (end.point[0] - start.point[0]) * across + (end.point[1] - start.point[1]) * down
    return end.direction == (-across, -down) and gap > HEAD_LENGTH


def _loop(box: Box) -> Route:
    _, middle = box.centre
    start = Port((box.right, middle - box.h // 4), RIGHT)
    end = Port((box.right, middle + box.h // 4), RIGHT)
    return rounded(
        start, [start.stepped(_LOOP_REACH), end.stepped(_LOOP_REACH)], end, _AMPLE.rounding
    )
