"""Settling a fresh layout round the nodes that may not move, and inside the boxes of its areas."""

from collections.abc import Mapping
from statistics import median_low

from archline.checker.pictures.figure import Figure
from archline.checker.pictures.geometry import Box, Point, around
from archline.checker.pictures.layout.layered.level import ROW_GAP, Block, moved
from archline.checker.pictures.layout.placing.homes import Home
from archline.checker.pictures.layout.placing.placer import Placer
from archline.checker.pictures.layout.placing.searching import nearest_on_grid
from archline.checker.pictures.layout.regrouping import shared_by_members


def settle(placer: Placer, layouts: Mapping[Home, Block], fixed: Mapping[str, Box]) -> None:
    """Whatever finds its place free takes it. Only then do the others look for one nearby."""
    figure = placer.ground.figure
    pulls = _Pulls(figure, layouts.get(Home(), {}), fixed)
    bounds = {home: around(layout.values()) for home, layout in layouts.items()}
    blocks = {}
    for unit in placer.units:
        home = placer.homes[unit]
        block = {name: layouts[home][name] for name in (unit, *figure.inside(unit))}
        if home.room:
            blocks[unit] = moved(block, 0, _into_fewer_rows(block[unit], bounds[home], home.room))
        else:
            blocks[unit] = moved(block, *pulls.on(unit))

    def members_first(unit: str) -> tuple[int, int, int]:
        box = layouts[placer.homes[unit]][unit]
        return -len(figure.lineage(unit)), box.y, box.x

    displaced = []
    for unit in sorted(blocks, key=members_first):
        if placer.is_crowded(placer.homes[unit]):
            placer.put_tightly(unit, blocks[unit])
        elif not placer.put_if_free(unit, blocks[unit]):
            displaced.append(unit)
    for unit in displaced:
        placer.put_near(unit, blocks[unit])


def _into_fewer_rows(box: Box, layout: Box, room: Box) -> int:
    """How far down to move a box, if its layout is too high for the room."""
    if layout.h <= room.h:
        return 0
    pitch = box.h + ROW_GAP
    rows = max(1, (room.h + ROW_GAP) // pitch)
    top = room.y + (room.h + ROW_GAP - rows * pitch) // 2
    row = (box.centre[1] - layout.y) * rows // layout.h
    return nearest_on_grid((0, top + row * pitch - box.y))[1]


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
            pull = nearest_on_grid((fixed[name].x - layout[name].x, fixed[name].y - layout[name].y))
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

    def on(self, unit: str) -> Point:
        for container in (*self._figure.lineage(unit)[1:], None):
            if container in self._of_container:
                across, down = self._of_container[container]
                if container not in self._lane_of:
                    down = self._of_lane.get(self._lane_of[unit], down)
                return across, down
        return 0, 0
