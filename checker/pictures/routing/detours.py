"""A short way between two points, by the corners of the boxes that stand in it."""

import heapq
from collections.abc import Container
from itertools import pairwise
from math import isqrt

from archline.checker.pictures.box_grid import BoxGrid
from archline.checker.pictures.geometry import Box, Point

_MOST_LINES_TRIED = 1500
_BEND_COST = 20


def distance(start: Point, end: Point) -> int:
    across = end[0] - start[0]
    down = end[1] - start[1]
    return isqrt(across * across + down * down)


def detour(
    start: Point, goal: Point, obstacles: BoxGrid, ignored: Container[int], clearance: int
) -> list[Point] | None:
    """The points from `start` to `goal`, or None if the search finds no way.

    It is A*, on a graph that is built as it goes: a line that runs into a box suggests the lines to
    that box's corners. A line is only tried when it is the most promising one.
    """
    came_from: dict[Point, Point | None] = {start: None}
    lengths = {start: 0}
    queue = [(0, start, goal)]
    suggested = {(start, goal)}

    def suggest(origin: Point, end: Point) -> None:
        if end not in came_from and (origin, end) not in suggested:
            suggested.add((origin, end))
            # Overrating what is left makes the search head for the goal, for a way a little longer.
            estimate = lengths[origin] + distance(origin, end) + distance(end, goal) * 5 // 4
            heapq.heappush(queue, (estimate, origin, end))

    for _ in range(_MOST_LINES_TRIED):
        while queue and queue[0][2] in came_from:
            heapq.heappop(queue)
        if not queue:
            break
        _, origin, end = heapq.heappop(queue)
        blocker = obstacles.first_hit(origin, end, clearance - 1, ignored)
        if blocker is not None:
            for corner in _corners(obstacles.boxes[blocker], clearance):
                suggest(origin, corner)
            continue
        came_from[end] = origin
        lengths[end] = lengths[origin] + distance(origin, end) + _BEND_COST
        if end == goal:
            return straightened(_way_to(goal, came_from), obstacles, ignored, clearance)
        suggest(end, goal)
    return None


def _corners(box: Box, clearance: int) -> list[Point]:
    x, y, width, height = box
    left = x - clearance
    top = y - clearance
    right = x + width + clearance
    bottom = y + height + clearance
    return [(left, top), (right, top), (left, bottom), (right, bottom)]


def _way_to(goal: Point, came_from: dict[Point, Point | None]) -> list[Point]:
    way = []
    point: Point | None = goal
    while point is not None:
        way.append(point)
        point = came_from[point]
    return way[::-1]


def straightened(
    way: list[Point], obstacles: BoxGrid, ignored: Container[int], clearance: int
) -> list[Point]:
    """The way without the corners that it need not go round."""
    kept = [way[0]]
    for corner, onward in pairwise(way[1:]):
        if obstacles.first_hit(kept[-1], onward, clearance - 1, ignored) is not None:
            kept.append(corner)
    return [*kept, way[-1]]
