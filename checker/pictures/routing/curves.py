"""Smooth lines: as SVG path data, and as points along them."""

from itertools import pairwise
from typing import NamedTuple

from archline.checker.pictures.geometry import Box, Point
from archline.checker.pictures.routing.detours import distance
from archline.checker.pictures.routing.ports import Port

HEAD_LENGTH = 8
_HEAD_HALF_WIDTH = 4
_LONGEST_PULL = 120
_LOOP_REACH = 26
_LOOP_HALF_WIDTH = 10
_SAMPLES = 6
# How much each of a cubic curve's four points counts at each sample.
_WEIGHTS = [
    (rest**3, 3 * rest * rest * step, 3 * rest * step * step, step**3)
    for step, rest in enumerate(range(_SAMPLES, -1, -1))
]


class Route(NamedTuple):
    path: str  # it stops where the head begins
    points: list[Point]  # from port to port, close to the path
    end: Port
    is_rushed: bool = False  # so it minds no box

    def head(self) -> str:
        """The path data of the arrow's head."""
        tip_x, tip_y = self.end.point
        x, y = self.end.stepped(HEAD_LENGTH)
        down, across = (_HEAD_HALF_WIDTH * part for part in self.end.direction)
        return f"M{tip_x} {tip_y}L{x + across} {y + down}L{x - across} {y - down}Z"

    @property
    def bounds(self) -> Box:
        xs, ys = zip(*self.points, strict=True)
        left = min(xs)
        top = min(ys)
        return Box(left, top, max(xs) - left, max(ys) - top)

    @property
    def length(self) -> int:
        return sum(distance(*step) for step in pairwise(self.points))

    def point_at(self, hundredths: int) -> Point:
        """The point that far along it."""
        left = self.length * hundredths // 100
        for start, end in pairwise(self.points):
            if left <= distance(start, end):
                return _towards(start, end, left)
            left -= distance(start, end)
        return self.points[-1]


def sweep(start: Port, end: Port) -> Route:
    """One curve between two ports that face each other, square to both."""
    first = start.point
    last = end.stepped(HEAD_LENGTH)
    across, down = start.direction
    gap = (last[0] - first[0]) * across + (last[1] - first[1]) * down
    pull = min(gap * 3 // 5, _LONGEST_PULL)
    second = start.stepped(pull)
    third = end.stepped(HEAD_LENGTH + pull)
    path = f"M{_pair(first)}C{_pair(second)} {_pair(third)} {_pair(last)}"
    return Route(path, [*_along_cubic(first, second, third, last), end.point], end)


def rounded(start: Port, corners: list[Point], end: Port, rounding: int) -> Route:
    """Straight lines through the corners, which are rounded off from `rounding` away at most."""
    line = [start.point, *corners, end.stepped(HEAD_LENGTH)]
    path = [f"M{_pair(line[0])}"]
    for at in range(1, len(line) - 1):
        before, corner, after = line[at - 1 : at + 2]
        # The first and the last stretch are not shared with another corner.
        room_before = distance(before, corner) // (1 if at == 1 else 2)
        room_after = distance(corner, after) // (1 if at == len(line) - 2 else 2)
        entry = _towards(corner, before, min(room_before, rounding))
        leaving = _towards(corner, after, min(room_after, rounding))
        path.append(f"L{_pair(entry)}Q{_pair(corner)} {_pair(leaving)}")
    path.append(f"L{_pair(line[-1])}")
    return Route("".join(path), [*line, end.point], end)


def loop(middle: Port) -> Route:
    """From a box to itself, round the middle of one side."""
    x, y = middle.point
    down, across = (_LOOP_HALF_WIDTH * abs(part) for part in middle.direction)
    start = Port((x - across, y - down), middle.direction)
    end = Port((x + across, y + down), middle.direction)
    return rounded(start, [start.stepped(_LOOP_REACH), end.stepped(_LOOP_REACH)], end, _LOOP_REACH)


def _along_cubic(first: Point, second: Point, third: Point, last: Point) -> list[Point]:
    if first[0] == last[0] or first[1] == last[1]:
        return [first, last]
    points = []
    for a, b, c, d in _WEIGHTS:
        x = a * first[0] + b * second[0] + c * third[0] + d * last[0]
        y = a * first[1] + b * second[1] + c * third[1] + d * last[1]
        points.append((x // _SAMPLES**3, y // _SAMPLES**3))
    return points


def _towards(start: Point, end: Point, length: int) -> Point:
    whole = max(1, distance(start, end))
    x = start[0] + round((end[0] - start[0]) * length / whole)
    y = start[1] + round((end[1] - start[1]) * length / whole)
    return x, y


def _pair(point: Point) -> str:
    return f"{point[0]} {point[1]}"
