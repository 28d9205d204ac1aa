"""Boxes in a grid of cells, to find quickly which of them a line or another box runs into."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise, product
from math import isqrt

from archline.checker.pictures.geometry import Box, Point, around

_WORK_OF_A_CELL = 8  # it takes about as long to get to a cell as to look at so many boxes
_SMALLEST_CELL = 200
_MOST_CELLS_ACROSS = 300
_MOST_CELLS_COVERED = 500_000  # by all the boxes together, which may lie one in another


class BoxGrid:
    """Boxes go by their numbers. Put a container first, and a line meets it before its members."""

    def __init__(self, boxes: Sequence[Box], reach: int) -> None:
        """`reach` is the widest margin that any question will have."""
        self.boxes = list(boxes)
        # How many cells and boxes `at` and `first_hit` have gone through: a measure of their time.
        self.work = 0
        self._whole = around(boxes or [Box(0, 0, 0, 0)]).grown(reach)
        self._cell = max(
            _SMALLEST_CELL,
            max(self._whole.w, self._whole.h) // _MOST_CELLS_ACROSS,
            isqrt(sum(box.w * box.h for box in boxes) // _MOST_CELLS_COVERED),
        )
        self._reach = reach
        # Plain tuples of the number and the four sides, for the rows "pictures".
        self._cells: dict[Point, list[tuple[int, int, int, int, int]]] = {}
        for number in range(len(boxes)):
            self._enter(number)

    def add(self, box: Box) -> None:
        """If it lies beyond the first boxes, only `overlapping` finds it."""
        self.boxes.append(box)
        self._enter(len(self.boxes) - 1)

    def overlapping(self, area: Box) -> set[int]:
        found = set()
        for cell in self._cells_under(area):
            for number, *_ in self._cells.get(cell, ()):
                if self.boxes[number].overlaps(area):
                    found.add(number)
        return found

    def at(self, point: Point, margin: int) -> list[int]:
        """The boxes that come within `margin` of the point."""
        x, y = point
        found = []
        entries = self._cells.get((x // self._cell, y // self._cell), ())
        self.work += len(entries)
        for number, left, top, right, bottom in entries:
            if left - margin < x < right + margin and top - margin < y < bottom + margin:
                found.append(number)
        return found

    def is_clear(self, line: Sequence[Point], margin: int, ignored: Container[int]) -> bool:
        for start, end in pairwise(line):
            if self.first_hit(start, end, margin, ignored) is not None:
                return False
        return True

    def first_hit(
        self, start: Point, end: Point, margin: int, ignored: Container[int]
    ) -> int | None:
        """One of the first boxes that the straight line comes within `margin` of."""
        x, y = start
        end_x, end_y = end
        across = end_x - x
        down = end_y - y
        width = abs(across)
        height = abs(down)
        # Calling `min` and `max` would be a tenth of the routing, in the rows "pictures".
        least_x = (x if across > 0 else end_x) - margin
        least_y = (y if down > 0 else end_y) - margin
        most_x = least_x + width + 2 * margin
        most_y = least_y + height + 2 * margin
        slack = 2 * margin * (width + height)
        for cell in self._cells_along(start, end):
            entries = self._cells.get(cell, ())
            self.work += _WORK_OF_A_CELL + len(entries)
            for number, left, top, right, bottom in entries:
                if left >= most_x or right <= least_x or top >= most_y or bottom <= least_y:
                    continue
                # How far the box's middle is from the line, and how far the box reaches that way.
                distance = across * (top + bottom - 2 * y) - down * (left + right - 2 * x)
                extent = width * (bottom - top) + height * (right - left) + slack
                if abs(distance) < extent and number not in ignored:
                    return number
        return None

    def _enter(self, number: int) -> None:
        box = self.boxes[number]
        entry = (number, box.x, box.y, box.right, box.bottom)
        for cell in self._cells_under(box.grown(self._reach)):
            self._cells.setdefault(cell, []).append(entry)

    def _cells_under(self, area: Box) -> Iterator[Point]:
        """The cells at the grid's edge also stand for all that lies beyond it."""
        whole = self._whole
        columns = self._cells_between(area.x, area.right, whole.x, whole.right)
        rows = self._cells_between(area.y, area.bottom, whole.y, whole.bottom)
        return product(columns, rows)

    def _cells_between(self, start: int, end: int, least: int, most: int) -> range:
        first = min(max(start, least), most) // self._cell
        last = min(max(end, least), most) // self._cell
        return range(first, last + 1)

    def _cells_along(self, start: Point, end: Point) -> Iterator[Point]:
        """In order from the start."""
        size = self._cell
        x, y = start
        across = end[0] - x
        down = end[1] - y
        column = x // size
        row = y // size
        last_column = end[0] // size
        last_row = end[1] // size
        yield column, row
        while column != last_column or row != last_row:
            to_next_column = abs((column + (across > 0)) * size - x)
            to_next_row = abs((row + (down > 0)) * size - y)
            column_comes_first = to_next_column * abs(down) < to_next_row * abs(across)
            if row == last_row or (column != last_column and column_comes_first):
                column += 1 if across > 0 else -1
            else:
                row += 1 if down > 0 else -1
            yield column, row
