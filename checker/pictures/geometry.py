"""Points and boxes. They are whole numbers, so that a picture is the same bytes on any machine."""

from collections.abc import Iterable
from typing import NamedTuple

GRID = 10

Point = tuple[int, int]  # x, and y downwards
Size = tuple[int, int]


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w // 2, self.y + self.h // 2

    def grown(self, margin: int) -> "Box":
        return Box(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.w, self.h)

    def holds(self, point: Point) -> bool:
        x, y = point
        return self.x <= x <= self.right and self.y <= y <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        """Boxes that only touch do not."""
        if self.x >= other.right or other.x >= self.right:
            return False
        return self.y < other.bottom and other.y < self.bottom

    def shared_area(self, other: "Box") -> int:
        width = min(self.right, other.right) - max(self.x, other.x)
        height = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(width, 0) * max(height, 0)


def around(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds them all. There must be at least one."""
    boxes = list(boxes)
    left = min(box.x for box in boxes)
    top = min(box.y for box in boxes)
    right = max(box.right for box in boxes)
    bottom = max(box.bottom for box in boxes)
    return Box(left, top, right - left, bottom - top)


def centred_on(point: Point, size: Size) -> Box:
    x, y = point
    width, height = size
    return Box(x - width // 2, y - height // 2, width, height)


def rounded_up(length: int, step: int = GRID) -> int:
    return -(-length // step) * step
