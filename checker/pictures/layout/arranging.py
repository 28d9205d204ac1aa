"""A position for every box of a figure."""

from collections.abc import Collection, Mapping

from archline.canonical.base.cached import cached_property
from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import leaf_sizes
from archline.checker.pictures.geometry import Box, Point, Size
from archline.checker.pictures.layout.layered.level import Block
from archline.checker.pictures.layout.layered.nesting import lay_out
from archline.checker.pictures.layout.layered.spans import Layers
from archline.checker.pictures.layout.placing.fitting import layouts_of_homes
from archline.checker.pictures.layout.placing.homes import Home, homes_of
from archline.checker.pictures.layout.placing.newcomers import Newcomers
from archline.checker.pictures.layout.placing.placer import Placer
from archline.checker.pictures.layout.placing.settling import settle
from archline.checker.pictures.layout.regrouping import (
    part_of,
    with_regions_as_containers,
    with_regions_as_lanes,
)
from archline.checker.pictures.siblings import is_dense

_MOST_ROUNDS = 6

Positions = dict[str, Point]


def arrange(
    figure: Figure,
    layers: Layers = (),
    *,
    remembered: Mapping[str, Point] | None = None,
    afresh: bool = False,
    rough: bool = False,
) -> Positions:
    """The top left corner of each of the figure's leaves.

    A stored position stays, and so does a `remembered` one of a node that has none. With `afresh`,
    only those of pinned nodes do. Graphviz is needed then, and when more nodes lack a position than
    have one. Raises `MissingExtra` if it is not there, unless `rough` says to do without.
    """
    known: Positions = {}
    for name in figure.leaves:
        position = figure.nodes[name].position or (remembered or {}).get(name)
        if position is not None:
            known[name] = (position[0], position[1])
    if afresh and figure.leaves:
        return _afresh(figure, layers, known, rough=rough)
    if len(known) == len(figure.leaves):
        return known
    new = [name for name in figure.leaves if name not in known and figure.nodes[name].has_record]
    arranger = _Arranger(figure, layers, known, rough=rough)
    return arranger.around(known, are_few=len(new) <= len(known))


def _afresh(figure: Figure, layers: Layers, known: Positions, *, rough: bool) -> Positions:
    """A layout may give a pin its first position, or bring a node into a region's box.

    The next layout would start from those, so this goes on until it comes to rest.
    """
    kept = [name for name in figure.leaves if figure.nodes[name].has_record]
    pinned = [name for name in kept if figure.nodes[name].is_pinned]
    known = {name: known[name] for name in kept if name in known}
    for _ in range(_MOST_ROUNDS):
        pins = {name: known[name] for name in pinned if name in known}
        positions = _Arranger(figure, layers, known, rough=rough).around(pins, are_few=False)
        stored = {name: positions[name] for name in kept}
        if stored == known or (len(pins) == len(pinned) and not _has_stored_areas(figure)):
            break
        known = stored
    return positions


def _has_stored_areas(figure: Figure) -> bool:
    return any(area.box for area in (*figure.lanes, *figure.regions))


class _Arranger:
    def __init__(self, figure: Figure, layers: Layers, known: Positions, *, rough: bool) -> None:
        self._figure = with_regions_as_containers(figure)
        self._layers = layers
        self._known = known
        self._rough = rough
        self._homes = homes_of(figure, known)

    def around(self, fixed: Positions, *, are_few: bool) -> Positions:
        """If some do not fit their home, it is packed tightly. Failing that, those in it stay."""
        crowded: set[Home] = set()
        while True:
            positions = self._attempt(fixed, crowded, are_few=are_few)
            strays = [name for name in positions.keys() - fixed if self._strays(name, positions)]
            full = {self._homes[name] for name in strays}
            if full - crowded:
                crowded |= full
                continue
            staying = {}
            for name in sorted(self._known.keys() - fixed):
                if self._homes[name] in full and not self._strays(name, self._known):
                    staying[name] = self._known[name]
            if not staying:
                return {name: positions[name] for name in self._figure.leaves}
            fixed = fixed | staying

    def _strays(self, name: str, positions: Positions) -> bool:
        box = self._homes[name].box
        return box is not None and not box.holds(positions[name])

    def _attempt(self, fixed: Positions, crowded: Collection[Home], *, are_few: bool) -> Positions:
        figure = self._figure
        if len(fixed) == len(figure.leaves):
            return fixed
        if not (are_few or fixed or _has_stored_areas(figure)):
            boxes = self._layouts[Home()]
            return {name: (boxes[name].x, boxes[name].y) for name in figure.leaves}
        sizes = leaf_sizes(figure)
        boxes = {name: Box(*position, *sizes[name]) for name, position in fixed.items()}
        placer = Placer(figure, boxes, self._homes, crowded)
        if are_few:
            shapes = {name: Box(0, 0, *size) for name, size in sizes.items()}
            Newcomers(placer, shapes | self._new_containers(placer), self._layers).place()
        else:
            settle(placer, self._layouts, boxes)
        return placer.positions()

    def _new_containers(self, placer: Placer) -> Block:
        figure = self._figure
        inside = {name for unit in placer.units for name in figure.inside(unit)}
        if not inside:
            return {}
        part = part_of(figure, inside.intersection(figure.leaves))
        return lay_out(part, self._layers, is_overview=is_dense(figure), rough=True)

    @cached_property
    def _layouts(self) -> dict[Home, Block]:
        figure = with_regions_as_lanes(self._figure)
        is_overview = is_dense(figure)

        def lay_out_part(part: Figure, room: Size | None) -> Block:
            layers = self._layers
            return lay_out(part, layers, is_overview=is_overview, rough=self._rough, room=room)

        return layouts_of_homes(figure, self._homes, lay_out_part)
