"""Which side of its box an arrow leaves by. A side is the direction that leads out of the box."""

from collections.abc import Mapping, Sequence

from archline.checker.model.place import Ends
from archline.checker.pictures.geometry import Box, Point

TOP = (0, -1)
BOTTOM = (0, 1)
LEFT = (-1, 0)
RIGHT = (1, 0)

_LEAST_GAP = 24  # between two boxes, for an arrow from one to the other


def opposite(side: Point) -> Point:
    across, down = side
    return -across, -down


def flows_sideways(arrows: Sequence[Ends], boxes: Mapping[str, Box]) -> bool:
    """Whether more of the arrows lead to the right, or to the left, than up or down."""
    counts = dict.fromkeys([TOP, BOTTOM, LEFT, RIGHT], 0)
    for source, target in arrows:
        for side, gap in _gaps(boxes[source], boxes[target]).items():
            if gap >= _LEAST_GAP:
                counts[side] += 1
    return max(counts[LEFT], counts[RIGHT]) > max(counts[TOP], counts[BOTTOM])


def facing_sides(source: Box, target: Box, sideways: bool) -> list[Point]:
    """The source's side and the target's, along the picture's flow if there is room."""
    gaps = _gaps(source, target)
    sides = [BOTTOM, TOP, RIGHT, LEFT]
    if sideways:
        sides.reverse()
    for side in sides:
        if gaps[side] >= _LEAST_GAP:
            return [side, opposite(side)]
    # The two are too close, or one is inside the other.
    if max(gaps[TOP], gaps[BOTTOM]) >= 0:
        return [RIGHT, RIGHT]
    return [TOP, TOP]


def sides_towards(box: Box, other: Box) -> list[Point]:
    """All four, from the one that looks most towards the other box."""
    gaps = _gaps(box, other)
    return sorted(gaps, key=gaps.__getitem__, reverse=True)


def side_passed_on(source: Box, target: Box, corners: Sequence[Point]) -> Point | None:
    """For two boxes in one column or one row: the side on which a detour between them keeps."""
    gaps = _gaps(source, target)
    xs = [x for x, _ in corners]
    ys = [y for _, y in corners]
    if max(gaps[LEFT], gaps[RIGHT]) < 0:
        if min(xs) > max(source.right, target.right):
            return RIGHT
        if max(xs) < min(source.x, target.x):
            return LEFT
    if max(gaps[TOP], gaps[BOTTOM]) < 0:
        if min(ys) > max(source.bottom, target.bottom):
            return BOTTOM
        if max(ys) < min(source.y, target.y):
            return TOP
    return None


def _gaps(box: Box, other: Box) -> dict[Point, int]:
    """The room from each side of the box to the other box. It is negative if that is not there."""
    return {
        BOTTOM: other.y - box.bottom,
        TOP: box.y - other.bottom,
        RIGHT: other.x - box.right,
        LEFT: box.x - other.right,
    }
