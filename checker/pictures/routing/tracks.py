"""Keeping apart the detours that pass one box on the same side."""

from collections import Counter

from archline.checker.pictures.box_grid import BoxGrid
from archline.checker.pictures.geometry import Point

_TRACK_WIDTH = 5
_TRACKS = 4


class Tracks:
    def __init__(self, obstacles: BoxGrid, clearance: int) -> None:
        self._obstacles = obstacles
        self._clearance = clearance
        # By the box's number and its side: -1 for left, or 1 for right.
        self._passes: Counter[tuple[int, int]] = Counter()

    def take(self, way: list[Point], ignored: set[int]) -> list[Point]:
        """The way, with its corners moved outwards past earlier ones where there is room."""
        clearance = self._clearance
        moved = list(way)
        passed = set()
        for at in range(1, len(way) - 1):
            x, y = way[at]
            for number in self._obstacles.at((x, y), clearance + 1):
                box = self._obstacles.boxes[number]
                if number in ignored or x not in (box.x - clearance, box.right + clearance):
                    continue
                across = 1 if x > box.x else -1
                down = 1 if y > box.y else -1
                passed.add((number, across))
                offset = self._passes[number, across] % _TRACKS * _TRACK_WIDTH
                moved[at] = (x + across * offset, y + down * offset // 2)
        self._passes.update(passed)
        if moved == way or self._obstacles.is_clear(moved, clearance - 3, ignored):
            return moved
        return way
