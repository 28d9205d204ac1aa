"""Bringing a fresh layout to the nodes that may not move, and into the boxes of its areas."""

from collections.abc import Mapping
from statistics import median_low

from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import HEADER, PADDING
from archline.checker.pictures.geometry import GRID, Box, Point, around
from archline.checker.pictures.layout.layered.level import Block, moved
from archline.checker.pictures.layout.placing.homes import Home
from archline.checker.pictures.layout.placing.placer import Placer
from archline.checker.pictures.layout.placing.searching import nearest_free, rounded_down
from archline.checker.pictures.layout.regrouping import shared_by_members

# It leaves room for the frame of a lane, so that nothing is left of 0 or above it.
CORNER = (2 * PADDING, HEADER + PADDING)
_TRIES = 500


def settle(placer: Placer, layouts: Mapping[Home, Block], fixed: Mapping[str, Box]) -> None:
    """Whatever finds its place free takes it. Only then do the others look for one nearby."""
    figure = placer.ground.figure
    shifts = {home: _shift(placer, home, layout) for home, layout in layouts.items()}
    pulls = _Pulls(figure, layouts.get(Home(), {}), fixed)
    blocks = {}
    for unit in placer.units:
        home = placer.homes[unit]
        shift = shifts[home]
        if home == Home():
            shift = pulls.on(unit) or shift
        block = {name: layouts[home][name] for name in (unit, *figure.inside(unit))}
        blocks[unit] = moved(block, *shift)

    def members_first(unit: str) -> tuple[int, int, int]:
        return -len(figure.lineage(unit)), blocks[unit][unit].y, blocks[unit][unit].x

    displaced = []
    for unit in sorted(blocks, key=members_first):
        block = blocks[unit]
        home = placer.homes[unit]
        if home.box and placer.is_crowded(home):  # it is filled from its corner
            block = moved(block, home.box.x - block[unit].x, home.box.y - block[unit].y)
            placer.put_near(unit, block)
        elif not placer.put_if_free(unit, block):
            displaced.append(unit)
    for unit in displaced:
        placer.put_near(unit, blocks[unit])


def _shift(placer: Placer, home: Home, layout: Block) -> Point:
    """To the middle of the home, or else to where no note or stored area is in the way."""
    bounds = around(layout.values())
    if home.room:
        x, y = home.room.centre
        return _on_grid((x - bounds.w // 2, y - bounds.h // 2))
    index = placer.ground.index

    def obstacle_at(box: Box) -> Box | None:
        for thing in index.overlapping(box.grown(HEADER)):
            if thing.kind == "note" or thing in placer.ground.stored_areas:
                return index.boxes[thing].grown(HEADER)
        return None

    wish = bounds.moved(*CORNER)
    spot = nearest_free(wish, None, obstacle_at, _TRIES) or wish
    return spot.x, spot.y


class _Pulls:
    """How far the fixed nodes are from where the layout has them. Those around them follow."""

    def __init__(self, figure: Figure, layout: Block, fixed: Mapping[str, Box]) -> None:
        self._figure = figure
        self._lane_of = shared_by_members(
            figure, {name: figure.nodes[name].lane for name in figure.leaves}
        )
        by_container: dict[str | None, list[Point]] = {}
        by_lane: dict[str | None, list[int]] = {}
        for name in fixed.keys() & layout.keys():
            pull = _on_grid((fixed[name].x - layout[name].x, fixed[name].y - layout[name].y))
            for container in (*figure.lineage(name)[1:], None):
                by_container.setdefault(container, []).append(pull)
            by_lane.setdefault(figure.nodes[name].lane, []).append(pull[1])
        self._of_container = {name: median_low(pulls) for name, pulls in by_container.items()}
        self._of_lane: dict[str | None, int] = {}
        # A lane with no fixed node follows the one before it, or else the first that has any.
        pulled = [lane.name for lane in figure.lanes if lane.name in by_lane]
        if pulled:
            down = median_low(by_lane[pulled[0]])
            for lane in figure.lanes:
                down = median_low(by_lane.get(lane.name, [down]))
                self._of_lane[lane.name] = down

    def on(self, unit: str) -> Point | None:
        for container in (*self._figure.lineage(unit)[1:], None):
            if container in self._of_container:
                across, down = self._of_container[container]
                if container not in self._lane_of:
                    down = self._of_lane.get(self._lane_of[unit], down)
                return across, down
        return None


def _on_grid(point: Point) -> Point:
    x, y = point
    return rounded_down(x + GRID // 2), rounded_down(y + GRID // 2)
