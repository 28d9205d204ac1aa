"""Putting nodes down one by one, each as near to its wish as there is room."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import HEADER
from archline.checker.pictures.geometry import GRID, Box, Point, around, rounded_up
from archline.checker.pictures.layout.layered.level import Block, moved
from archline.checker.pictures.layout.placing.ground import Ground
from archline.checker.pictures.layout.placing.homes import Home, shared_area
from archline.checker.pictures.layout.placing.obstacles import Demands, Obstacles
from archline.checker.pictures.layout.placing.searching import nearest_free, rounded_down
from archline.checker.pictures.layout.regrouping import shared_by_members

_GOOD_GAP = 30
_TRIES_IN_ALL = 30_000
_FEWEST_TRIES = 30
_MOST_TRIES = 2000


class Placer:
    """`units` are what it is to place: leaves, and containers that can move as a whole.

    In a `crowded` home each leaf goes by itself, and close to the others.
    """

    def __init__(
        self,
        figure: Figure,
        fixed: Mapping[str, Box],
        homes: Mapping[str, Home],
        crowded: Collection[Home],
    ) -> None:
        self.ground = Ground(figure, fixed)
        self.homes = shared_by_members(figure, homes)
        self._figure = figure
        self._crowded = crowded
        self.units = self._find_units(fixed)
        tries = _TRIES_IN_ALL // max(len(self.units), 1)
        self._tries = min(max(tries, _FEWEST_TRIES), _MOST_TRIES)

    def positions(self) -> dict[str, Point]:
        boxes = self.ground.index.boxes
        return {thing.name: (box.x, box.y) for thing, box in boxes.items() if thing.kind == "leaf"}

    def is_crowded(self, home: Home) -> bool:
        return home in self._crowded

    def put_if_free(self, unit: str, block: Block) -> bool:
        """`block` has the box of the unit, and those of all that is inside it."""
        home = self.homes[unit]
        box = block[unit]
        if home.room and shared_area(box, home.room) != box:
            return False
        if Obstacles(self.ground, unit, home).at(box, Demands()):
            return False
        self.ground.put(unit, block)
        return True

    def put_near(self, unit: str, block: Block, preferred: Box | None = None) -> None:
        """Inside `preferred`, if there is a good spot there."""
        wish = block[unit]
        obstacles = Obstacles(self.ground, unit, self.homes[unit])
        for demands in self._demands(self.homes[unit], preferred):
            obstacle_at = partial(obstacles.at, demands=demands)
            spot = nearest_free(wish, demands.within, obstacle_at, self._tries)
            if spot:
                break
        else:
            boxes = self.ground.index.boxes
            taken = around(box for thing, box in boxes.items() if thing.kind != "lane")
            spot = wish._replace(x=rounded_up(taken.right) + HEADER, y=rounded_down(wish.y))
        self.ground.put(unit, moved(block, spot.x - wish.x, spot.y - wish.y))

    def _demands(self, home: Home, preferred: Box | None) -> Iterator[Demands]:
        """From the most that could be wished for to the least that will do."""
        if home not in self._crowded:
            if preferred and home.room:
                preferred = shared_area(preferred, home.room)
            if preferred:
                yield Demands(_GOOD_GAP, preferred)
            yield Demands(_GOOD_GAP, home.room)
        within = None
        if home.box:  # not on its very edge, which may have been rounded, or be a neighbour's too
            within = Box(home.box.x + 1, home.box.y + 1, home.box.w - 1, home.box.h - 1)
        yield Demands(GRID, within)
        yield Demands(GRID, within, keeps_containers_apart=False)
        yield Demands(GRID, within, keeps_areas_apart=False)
        modest = Demands(GRID, within, keeps_containers_apart=False, keeps_areas_apart=False)
        yield modest
        if within:
            yield modest._replace(keeps_out_of_containers=False)
            yield from self._demands(Home(), None)  # it is full

    def _find_units(self, fixed: Collection[str]) -> list[str]:
        figure = self._figure
        regions = {region.name for region in figure.regions}
        belongings = {}
        for name in figure.leaves:
            node = figure.nodes[name]
            if name not in fixed:
                region = node.region if node.region in regions else None
                belongings[name] = (self.homes[name], node.lane, region)
        wholes = set(belongings)
        for name, (home, _, _) in shared_by_members(figure, belongings).items():
            if home not in self._crowded:
                wholes.add(name)
        return sorted(name for name in wholes if figure.nodes[name].parent not in wholes)
