"""Placing a few nodes among many: each below what uses it, and above what it uses."""

from collections import deque
from collections.abc import Iterator
from statistics import median_low

from archline.checker.pictures.geometry import Box, Size, around, centred_on, rounded_up
from archline.checker.pictures.layout.layered.level import ROW_GAP, Block, moved
from archline.checker.pictures.layout.layered.spans import Layers, layer_spans
from archline.checker.pictures.layout.placing.box_index import Thing
from archline.checker.pictures.layout.placing.ground import FAR
from archline.checker.pictures.layout.placing.homes import shared_area
from archline.checker.pictures.layout.placing.placer import Placer
from archline.checker.pictures.layout.placing.searching import clamped
from archline.checker.pictures.sizes import edge_label_face

_EVERYWHERE = Box(-FAR // 2, -FAR // 2, FAR, FAR)
_ROW_REACH = 400  # a box lines up with others that are no further than this to its side

_Neighbours = dict[str, dict[str, int]]  # of each unit, with the gap that the arrow to each needs


class Newcomers:
    """`shapes` has the size of each unit, and where everything lies inside it."""

    def __init__(self, placer: Placer, shapes: Block, layers: Layers) -> None:
        self._placer = placer
        self._ground = placer.ground
        self._figure = figure = placer.ground.figure
        self._shapes = shapes
        self._layers = layer_spans(figure, layers)
        self._unit_of = {}
        for unit in placer.units:
            self._unit_of.update(dict.fromkeys([unit, *figure.inside(unit)], unit))
        self._users: _Neighbours = {unit: {} for unit in placer.units}
        self._used: _Neighbours = {unit: {} for unit in placer.units}
        for edge in figure.edges:
            self._note(self._users, edge.target, edge.source, edge.label)
            self._note(self._used, edge.source, edge.target, edge.label)
        placed = list(filter(None, map(self._ground.box_of, figure.members[None])))
        self._picture = around(placed or [Box(0, 0, 0, 0)])

    def place(self) -> None:
        """Names with no record go last, so that they do not take the spot of one that is kept."""
        nodes = self._figure.nodes
        kept = [unit for unit in self._placer.units if nodes[unit].has_record]
        others = [unit for unit in self._placer.units if not nodes[unit].has_record]
        for units in (kept, others):
            for unit in self._outwards(units):
                self._place(unit)

    def _note(self, neighbours: _Neighbours, name: str, other: str, label: str) -> None:
        unit = self._unit_of.get(name)
        if unit is None or self._unit_of.get(other) == unit:
            return
        if other in self._figure.members and other in self._figure.lineage(unit):
            return
        gap = ROW_GAP
        if label:
            gap += rounded_up(edge_label_face(label).size[1])
        neighbours[unit][other] = max(gap, neighbours[unit].get(other, 0))

    def _outwards(self, units: list[str]) -> Iterator[str]:
        """Those next to a placed node first, then their neighbours, and so on."""
        neighbours = {unit: sorted({*self._users[unit], *self._used[unit]}) for unit in units}
        queue = deque(unit for unit in units if any(map(self._ground.box_of, neighbours[unit])))
        unreached = deque(sorted(units, key=lambda unit: bool(self._users[unit])))
        while neighbours:
            unit = (queue or unreached).popleft()
            if unit in neighbours:
                yield unit
                others = neighbours.pop(unit)
                queue += [self._unit_of[name] for name in others if name in self._unit_of]

    def _place(self, unit: str) -> None:
        shape = self._shapes[unit]
        users = self._placed(self._users[unit])
        used = self._placed(self._used[unit])
        top = max((box.bottom + gap for box, gap in users), default=_EVERYWHERE.y)
        bottom = min((box.y - gap for box, gap in used), default=_EVERYWHERE.bottom)
        neighbours = [box for box, _ in users + used]
        if neighbours:
            middle = median_low(box.centre[0] for box in neighbours)
            y = top if users else bottom - shape.h
            wish = centred_on((middle, 0), (shape.w, shape.h))._replace(y=y)
        else:
            wish = self._without_neighbours(unit, (shape.w, shape.h))
        preferred = None
        if neighbours:
            # An arrow may be shorter than is best, if it then leads downwards.
            between = Box(_EVERYWHERE.x, top - 20, _EVERYWHERE.w, bottom - top + 40)
            preferred = shared_area(_EVERYWHERE, between)
        for holder in reversed(self._ground.holders(unit)):
            wish, is_near = self._held(wish, holder, neighbours)
            if not is_near:
                preferred = None
        wish = self._in_line(clamped(wish, _EVERYWHERE))
        block = {name: self._shapes[name] for name in (unit, *self._figure.inside(unit))}
        self._placer.put_near(unit, moved(block, wish.x - shape.x, wish.y - shape.y), preferred)

    def _placed(self, gaps: dict[str, int]) -> list[tuple[Box, int]]:
        boxes = {name: self._ground.box_of(name) for name in gaps}
        return [(box, gaps[name]) for name, box in boxes.items() if box]

    def _without_neighbours(self, unit: str, size: Size) -> Box:
        """With the others of its layer, or else under the picture."""
        layer = self._layers.get(unit)
        if layer:
            for name, span in self._layers.items():
                box = self._ground.box_of(name)
                if span == layer and box:
                    return Box(box.x, box.y, *size)
        return Box(self._picture.x, self._picture.bottom + ROW_GAP, *size)

    def _held(self, wish: Box, holder: Thing, neighbours: list[Box]) -> tuple[Box, bool]:
        """The wish, brought into the holder, and whether it is still by its neighbours."""
        if holder not in self._ground.contents:
            if holder.kind == "lane":
                return self._in_new_lane(wish, holder), False
            return wish, True
        limits = self._ground.contents[holder]
        if holder.kind == "lane":
            frame = self._ground.frame(holder, limits)
            if self._ground.lanes_are_rows:
                limits = limits._replace(x=frame.x, w=frame.w)
            else:
                limits = limits._replace(y=frame.y, h=frame.h)
        if any(map(limits.overlaps, neighbours)):  # it may start a new row
            reach = wish.h + 2 * ROW_GAP
            return clamped(wish, limits._replace(y=limits.y - reach, h=limits.h + 2 * reach)), True
        return clamped(wish, limits), False

    def _in_new_lane(self, wish: Box, lane: Thing) -> Box:
        """Under the lanes that come before it in the table, or else over the rest."""
        lanes = [Thing("lane", each.name) for each in self._figure.lanes]
        contents = self._ground.contents
        earlier = [contents[each] for each in lanes[: lanes.index(lane)] if each in contents]
        later = [contents[each] for each in lanes[lanes.index(lane) :] if each in contents]
        if earlier:
            return wish._replace(y=around(earlier).bottom + ROW_GAP)
        if later:
            return wish._replace(y=around(later).y - wish.h - 2 * ROW_GAP)
        return wish

    def _in_line(self, wish: Box) -> Box:
        """Level with a row that is nearly where it wishes to be."""
        index = self._ground.index
        row = wish._replace(x=wish.x - _ROW_REACH, w=wish.w + 2 * _ROW_REACH)
        tops = [index.boxes[thing].y for thing in index.overlapping(row) if thing.kind == "leaf"]
        near = [top for top in tops if abs(top - wish.y) < ROW_GAP]
        return wish._replace(y=min(near, key=lambda top: abs(top - wish.y), default=wish.y))
