"""Finding the boxes that overlap one, without looking at them all.

Unlike a `BoxGrid`, it starts empty with no idea of the picture's size, and its boxes may grow.
"""

from collections.abc import Set
from typing import Literal, NamedTuple

from archline.checker.pictures.geometry import Box

_CELL = 320
_MOST_CELLS = 100  # a box that covers more is kept apart, and looked at every time


class Thing(NamedTuple):
    kind: Literal["leaf", "container", "note", "lane", "region"]
    name: str


class BoxIndex:
    def __init__(self) -> None:
        self.boxes: dict[Thing, Box] = {}
        self._cells: dict[tuple[int, int], set[Thing]] = {}
        self._large: set[Thing] = set()

    def put(self, thing: Thing, box: Box) -> None:
        self.boxes[thing] = box
        if thing in self._large:
            return
        cells = _cells_of(box)
        if not cells:
            self._large.add(thing)
        for cell in cells:
            self._cells.setdefault(cell, set()).add(thing)

    def overlapping(self, box: Box, but: Set[Thing] = frozenset()) -> list[Thing]:
        """In sorted order."""
        near = set(self._large)
        cells = _cells_of(box)
        if not cells:
            near.update(self.boxes)
        for cell in cells:
            near.update(self._cells.get(cell, ()))
        return sorted(thing for thing in near - but if box.overlaps(self.boxes[thing]))


def _cells_of(box: Box) -> list[tuple[int, int]]:
    """Empty if they are too many."""
    columns = range(box.x // _CELL, box.right // _CELL + 1)
    rows = range(box.y // _CELL, box.bottom // _CELL + 1)
    if len(columns) * len(rows) > _MOST_CELLS:
        return []
    return [(column, row) for column in columns for row in rows]
