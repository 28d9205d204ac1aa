"""Putting nodes down one by one, each as near to its wish as there is room."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import partial

from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import HEADER
from archline.checker.pictures.geometry import GRID, Box, Point, around
from archline.checker.pictures.layout.layered.level import GAP, Block, moved
from archline.checker.pictures.layout.placing.demands import LEAST_DEMANDS, Demands, demands_in
from archline.checker.pictures.layout.placing.ground import FAR, Ground
from archline.checker.pictures.layout.placing.homes import Home, shared_area
from archline.checker.pictures.layout.placing.obstacles import Obstacles
from archline.checker.pictures.layout.placing.searching import nearest_free
from archline.checker.pictures.layout.placing.shelf import Shelf
from archline.checker.pictures.layout.regrouping import shared_by_members

_MOST_MISSES = 10  # after which a home counts as full
_TRIES_IN_ALL = 30_000
_FEWEST_TRIES = 30
_MOST_TRIES = 300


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
        self._crowded = {home: Shelf(home.inside, GRID) for home in crowded if home.inside}
        self._misses: Counter[Home] = Counter()
        self._hopeless: set[tuple[Box, Home]] = set()  # wishes with no room anywhere near
        self._annex: Shelf | None = None
        self.units = self._find_units(fixed)
        # A try takes longer for each container, since their frames may all be in the way.
        tries = _TRIES_IN_ALL // (max(len(self.units), 1) * (1 + len(figure.containers) // 100))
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

    def put_tightly(self, unit: str, block: Block) -> None:
        """Next to the last that was put in its crowded home."""
        wish = block[unit]
        spot = self._crowded[self.homes[unit]].next_spot(wish)
        self.put_near(unit, moved(block, spot.x - wish.x, spot.y - wish.y))

    def put_near(self, unit: str, block: Block, preferred: Box | None = None) -> None:
        """Inside `preferred`, if there is a good spot there."""
        home = self.homes[unit]
        obstacles = Obstacles(self.ground, unit, home)
        wish = block[unit]
        spot = None
        if self._misses[home] < _MOST_MISSES and (wish, home) not in self._hopeless:
            demands = demands_in(home, preferred, is_crowded=self.is_crowded(home))
            spot = self._search(wish, obstacles, demands)
            if spot is None and home.box:
                self._misses[home] += 1
                spot = self._search(wish, obstacles, demands_in(Home(), None))
        if spot is None:
            self._hopeless.add((wish, home))
            spot = self._under_everything(wish, obstacles)
        self.ground.put(unit, moved(block, spot.x - wish.x, spot.y - wish.y))

    def _search(self, wish: Box, obstacles: Obstacles, choices: Iterable[Demands]) -> Box | None:
        for demands in choices:
            obstacle_at = partial(obstacles.at, demands=demands)
            spot = nearest_free(wish, demands.within, obstacle_at, self._tries)
            if spot:
                return spot
        return None

    def _under_everything(self, wish: Box, obstacles: Obstacles) -> Box:
        if self._annex:
            spot = self._annex.next_spot(wish)
            if not obstacles.at(spot, LEAST_DEMANDS):
                return spot
        boxes = self.ground.index.boxes
        taken = around(box for box in boxes.values() if box.w < FAR and box.h < FAR)
        self._annex = Shelf(taken._replace(y=taken.bottom + 2 * HEADER), GAP)
        return self._annex.next_spot(wish)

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
