"""The route of each arrow: one curve if nothing is in its way, and else a detour.

Each arrow is first planned as if it were alone. Then the ports of each box are spread in the order
in which its arrows head off, and each route is fitted to its ports.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from archline.checker.model.place import Ends
from archline.checker.pictures.box_grid import BoxGrid
from archline.checker.pictures.figure import Figure
from archline.checker.pictures.geometry import Box, Point
from archline.checker.pictures.routing.curves import HEAD_LENGTH, Route, loop, rounded, sweep
from archline.checker.pictures.routing.detours import detour, distance, straightened
from archline.checker.pictures.routing.ports import (
    Plan,
    Port,
    lone_ports,
    middle_port,
    spread_ports,
)
from archline.checker.pictures.routing.reuse import Routed, Routing, still_good
from archline.checker.pictures.routing.sides import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    facing_sides,
    flows_sideways,
    opposite,
    side_passed_on,
    sides_towards,
)
from archline.checker.pictures.routing.sketches import sketches
from archline.checker.pictures.routing.tracks import Tracks


class _Room(NamedTuple):
    """How much room a detour takes."""

    clearance: int  # from each box
    lead_out: int  # how far it runs straight from its source
    lead_in: int
    rounding: int  # of its corners, which brings it nearer to the boxes


_AMPLE = _Room(clearance=11, lead_out=14, lead_in=HEAD_LENGTH + 10, rounding=28)
_TIGHT = _Room(clearance=2, lead_out=5, lead_in=HEAD_LENGTH, rounding=5)
_NEAR_MISS = 4
# In planning one picture's arrows, and again in fitting them, as `BoxGrid` counts it: some seconds.
_MOST_WORK = 10_000_000
_MOST_ROUTED_AT_ONCE = 500  # for the rows "open the page" and "an edit on disk shows"


class Router:
    """Leads arrows round the figure's boxes, its `notes`, and the containers that hold no end."""

    def __init__(self, figure: Figure, boxes: Mapping[str, Box], notes: Iterable[Box]) -> None:
        self._figure = figure
        self._boxes = boxes
        self._notes = frozenset(notes)
        names = [*figure.containers, *figure.leaves]
        self._numbers = {name: number for number, name in enumerate(names)}
        self._containers = range(len(figure.containers))
        self._obstacles = BoxGrid(
            [*map(boxes.__getitem__, names), *sorted(self._notes)], _AMPLE.clearance + 1
        )
        # The numbers of each container and of those around it.
        self._crossed: dict[str | None, set[int]] = {None: set()}
        for name in figure.containers:
            self._crossed[name] = {self._numbers[name], *self._crossed[figure.nodes[name].parent]}
        self._open_sides: dict[tuple[str, Point], bool] = {}
        self._clear_sweeps: dict[tuple[Ends, Port, Port], Route] = {}  # most are asked for twice

    def routing(
        self, arrows: Sequence[Ends], earlier: Routing | None = None, *, may_sketch: bool = False
    ) -> Routing:
        """An arrow keeps its `earlier` route if nothing near it has changed.

        With `may_sketch`, very many new ones are only sketched, and may cross boxes.
        """
        known: dict[Ends, Routed] = {}
        if earlier is not None:
            if earlier.is_of(self._boxes, self._notes, arrows):
                return earlier
            known = still_good(earlier, self._figure, self._boxes, self._notes)
        new = [ends for ends in arrows if ends not in known and ends.source != ends.target]
        if may_sketch and len(new) > _MOST_ROUTED_AT_ONCE:
            sketched = sketches(new, self._boxes)
            rest = self.routing([ends for ends in arrows if ends not in sketched], earlier)
            return rest._replace(sketches=sketched)
        new_plans = self._plans(new, flows_sideways(arrows, self._boxes))
        plans = []
        for ends in arrows:
            if ends in known:
                plans.append(known[ends].plan)
            elif ends in new_plans:
                plans.append(new_plans[ends])
        routed = self._fitted(plans, known)
        for ends in arrows:
            if ends not in routed:
                routed[ends] = Routed(Plan(ends, ()), [], self._loop(ends))
        return Routing(self._boxes, self._notes, routed)

    def _plans(self, arrows: list[Ends], sideways: bool) -> dict[Ends, Plan]:
        """The shortest come first: if the work is too much, that leaves the fewest rushed."""
        enough = self._obstacles.work + _MOST_WORK
        plans = {}
        for ends in sorted(arrows, key=self._span):
            if self._obstacles.work < enough:
                plans[ends] = self._plan(ends, sideways)
            else:
                sides = facing_sides(self._boxes[ends.source], self._boxes[ends.target], sideways)
                plans[ends] = Plan(ends, sides, is_rushed=True)
        return plans

    def _fitted(self, plans: list[Plan], known: Mapping[Ends, Routed]) -> dict[Ends, Routed]:
        """Each plan's route, between the ports that the other arrows leave to it."""
        ports_of = spread_ports(plans, self._boxes)
        tracks = Tracks(self._obstacles, _AMPLE.clearance)
        enough = self._obstacles.work + _MOST_WORK
        routed = {}
        for plan in plans:
            ports = ports_of[plan.ends]
            if plan.ends in known and known[plan.ends].ports == ports:
                routed[plan.ends] = known[plan.ends]
            elif plan.is_rushed or self._obstacles.work >= enough:
                routed[plan.ends] = Routed(plan, ports, _rushed(*ports))
            else:
                routed[plan.ends] = Routed(plan, ports, self._route(plan, ports, tracks))
        return routed

    def _span(self, ends: Ends) -> int:
        return distance(self._boxes[ends.source].centre, self._boxes[ends.target].centre)

    def _plan(self, ends: Ends, sideways: bool) -> Plan:
        source = self._boxes[ends.source]
        target = self._boxes[ends.target]
        source_side, target_side = facing_sides(source, target, sideways)
        sides = [
            self._open_side(ends.source, source_side, target),
            self._open_side(ends.target, target_side, source),
        ]
        plan = Plan(ends, sides)
        start, end = lone_ports(plan, self._boxes)
        if self._sweep(ends, start, end) is not None:
            return plan
        way = self._detour(start, end, _AMPLE, self._around(ends))
        if way is None or len(way) == 2:
            return plan
        corners = way[1:-1]
        side = side_passed_on(source, target, corners)
        if side is not None and all(self._is_open(name, side) for name in ends):
            return Plan(ends, [side, side], corners)
        return Plan(ends, sides, corners)

    def _route(self, plan: Plan, ports: list[Port], tracks: Tracks) -> Route:
        start, end = ports
        if not plan.corners:
            route = self._sweep(plan.ends, start, end)
            if route is not None:
                return route
        around = self._around(plan.ends)
        planned = [start.stepped(_AMPLE.lead_out), *plan.corners, end.stepped(_AMPLE.lead_in)]
        way = None
        if all(
            self._obstacles.is_clear(new, _AMPLE.clearance - 1, around)
            for new in (planned[:2], planned[-2:])
        ):
            way = straightened(planned, self._obstacles, around, _AMPLE.clearance)
        way = way or self._detour(start, end, _AMPLE, around)
        if way is not None:
            return rounded(start, tracks.take(way, around), end, _AMPLE.rounding)
        return rounded(start, self._tight_way(start, end, around), end, _TIGHT.rounding)

    def _loop(self, ends: Ends) -> Route:
        box = self._boxes[ends.source]
        ignored = self._around(ends) | {self._numbers[ends.source]}
        loops = [loop(middle_port(box, side)) for side in (RIGHT, LEFT, TOP, BOTTOM)]
        clear = (each for each in loops if self._obstacles.is_clear(each.points, 0, ignored))
        return next(clear, loops[0])

    def _sweep(self, ends: Ends, start: Port, end: Port) -> Route | None:
        """One curve, if the ports face each other and nothing is in its way."""
        if (ends, start, end) in self._clear_sweeps:
            return self._clear_sweeps[ends, start, end]
        across, down = start.direction
        gap = (end.point[0] - start.point[0]) * across + (end.point[1] - start.point[1]) * down
        if end.direction != opposite(start.direction) or gap <= HEAD_LENGTH:
            return None
        route = sweep(start, end)
        ignored = self._around(ends).union(map(self._numbers.__getitem__, ends))
        if self._obstacles.is_clear(route.points, _NEAR_MISS, ignored):
            self._clear_sweeps[ends, start, end] = route
            return route
        return None

    def _detour(self, start: Port, end: Port, room: _Room, ignored: set[int]) -> list[Point] | None:
        first = start.stepped(room.lead_out)
        last = end.stepped(room.lead_in)
        for point in (first, last):
            if not ignored.issuperset(self._obstacles.at(point, room.clearance - 1)):
                return None
        return detour(first, last, self._obstacles, ignored, room.clearance)

    def _tight_way(self, start: Port, end: Port, around: set[int]) -> list[Point]:
        way = self._detour(start, end, _TIGHT, around)
        if way is not None:
            return way
        # What lies over an end cannot be gone round, and crossing a container is the lesser evil.
        straight = [start.stepped(_TIGHT.lead_out), end.stepped(_TIGHT.lead_in)]
        ignored = set(self._containers)
        for point in straight:
            ignored.update(self._obstacles.at(point, _TIGHT.clearance))
        return self._detour(start, end, _TIGHT, ignored) or straight

    def _around(self, ends: Ends) -> set[int]:
        """The containers that the arrow has to cross."""
        source, target = (self._figure.nodes[name].parent for name in ends)
        return self._crossed[source] | self._crossed[target]

    def _open_side(self, name: str, wanted: Point, other: Box) -> Point:
        if self._is_open(name, wanted):
            return wanted
        sides = sides_towards(self._boxes[name], other)
        return next((side for side in sides if self._is_open(name, side)), wanted)

    def _is_open(self, name: str, side: Point) -> bool:
        """Whether an arrow has room to leave the node on that side."""
        if (name, side) not in self._open_sides:
            ahead = middle_port(self._boxes[name], side).stepped(_AMPLE.lead_in)
            near = self._obstacles.at(ahead, _AMPLE.clearance - 1)
            self._open_sides[name, side] = all(number in self._containers for number in near)
        return self._open_sides[name, side]


def _rushed(start: Port, end: Port) -> Route:
    straight = [start.stepped(_TIGHT.lead_out), end.stepped(_TIGHT.lead_in)]
    return rounded(start, straight, end, _TIGHT.rounding)._replace(is_rushed=True)
