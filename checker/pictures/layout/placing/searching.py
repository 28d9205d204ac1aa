"""The search for a free spot on the grid, near where a box wishes to be."""

import heapq
from collections.abc import Callable

from archline.checker.pictures.geometry import GRID, Box, Point, rounded_up
from archline.checker.pictures.layout.placing.ground import FAR

_COST_OF_HEIGHT = 4  # a box had better move along its row than leave it

ObstacleAt = Callable[[Box], Box | None]


def nearest_free(wish: Box, within: Box | None, obstacle_at: ObstacleAt, tries: int) -> Box | None:
    """It steps to each side of whatever is in the way, and goes on from the nearest step."""
    limits = within or Box(-FAR // 2, -FAR // 2, FAR, FAR)
    start = clamped(wish, limits)
    if not _lies_in(start, limits):
        return None

    def distance(box: Box) -> int:
        return abs(box.x - start.x) + _COST_OF_HEIGHT * abs(box.y - start.y)

    seen = {start}
    queue = [(0, 0, start)]
    for _ in range(tries):
        if not queue:
            return None
        _, _, box = heapq.heappop(queue)
        obstacle = obstacle_at(box)
        if obstacle is None:
            return box
        for step in _steps(box, obstacle):
            if step not in seen and _lies_in(step, limits):
                seen.add(step)
                heapq.heappush(queue, (distance(step), len(seen), step))
    # It is in the thick of a large picture, and the way out is a straight line.
    ends = [_slide(start, side, limits, obstacle_at, tries) for side in range(4)]
    return min(filter(None, ends), key=distance, default=None)


def clamped(box: Box, limits: Box) -> Box:
    """On the grid, and inside the limits if it fits. Otherwise it starts where they do."""
    x = max(rounded_up(limits.x), rounded_down(min(box.x, limits.right - box.w)))
    y = max(rounded_up(limits.y), rounded_down(min(box.y, limits.bottom - box.h)))
    return Box(x, y, box.w, box.h)


def nearest_on_grid(point: Point) -> Point:
    x, y = point
    return rounded_down(x + GRID // 2), rounded_down(y + GRID // 2)


def rounded_down(length: int) -> int:
    return length // GRID * GRID


def _steps(box: Box, obstacle: Box) -> list[Box]:
    """To the right of it, to the left, below it and above."""
    return [
        Box(rounded_up(obstacle.right), box.y, box.w, box.h),
        Box(rounded_down(obstacle.x - box.w), box.y, box.w, box.h),
        Box(box.x, rounded_up(obstacle.bottom), box.w, box.h),
        Box(box.x, rounded_down(obstacle.y - box.h), box.w, box.h),
    ]


def _slide(box: Box, side: int, limits: Box, obstacle_at: ObstacleAt, tries: int) -> Box | None:
    for _ in range(tries):
        obstacle = obstacle_at(box)
        if obstacle is None:
            return box
        box = _steps(box, obstacle)[side]
        if not _lies_in(box, limits):
            break
    return None


def _lies_in(box: Box, limits: Box) -> bool:
    return limits.holds((box.x, box.y)) and limits.holds((box.right, box.bottom))
