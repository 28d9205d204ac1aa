"""Where each arrow leaves its box and enters the other, spread so that no two share a point."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from archline.checker.model.place import Ends
from archline.checker.pictures.geometry import Box, Point

# A side of a box is the direction that leads out of it.
TOP = (0, -1)
BOTTOM = (0, 1)
LEFT = (-1, 0)
RIGHT = (1, 0)

_LEAST_GAP = 24  # between two boxes, for an arrow from one to the other
_SPACING = 14
_CORNER = 10  # stays free of ports
_MOST_INSET = 40

IsOpen = Callable[[str, Point], bool]  # whether an arrow has room to leave a node on that side


class Port(NamedTuple):
    point: Point
    direction: Point  # along the arrow, away from this end

    def stepped(self, length: int) -> Point:
        x, y = self.point
        across, down = self.direction
        return x + across * length, y + down * length


class _Wish(NamedTuple):
    """Where along its side one end of an arrow would be, if it were alone there."""

    place: int
    towards: int  # where the other box is
    is_returning: bool  # orders the two arrows of a pair alike at both boxes
    ends: Ends
    end: int  # 0 for the source, and 1 for the target


def ports_of(
    arrows: Sequence[Ends], boxes: Mapping[str, Box], is_open: IsOpen, flows_sideways: bool
) -> dict[Ends, list[Port]]:
    """The two ports of each arrow. None of the arrows may end where it starts."""
    wishes: dict[tuple[str, Point], list[_Wish]] = {}
    for ends in arrows:
        sides = _facing_sides(boxes[ends.source], boxes[ends.target], flows_sideways)
        for end, (name, other) in enumerate([ends, ends[::-1]]):
            side = sides[end]
            if not is_open(name, side):
                side = _other_side(name, boxes[name], boxes[other], is_open) or side
            place, towards = _wanted_place(boxes[name], boxes[other], side)
            wish = _Wish(place, towards, ends.source > ends.target, ends, end)
            wishes.setdefault((name, side), []).append(wish)

    ports: dict[Ends, dict[int, Port]] = {ends: {} for ends in arrows}
    for (name, side), on_side in wishes.items():
        on_side.sort()
        box = boxes[name]
        places = _spread([wish.place for wish in on_side], *_stretch(box, side))
        for wish, place in zip(on_side, places, strict=True):
            direction = side
            if _encloses(box, boxes[wish.ends[1 - wish.end]]):
                direction = (-side[0], -side[1])
            ports[wish.ends][wish.end] = Port(_point_on(box, side, place), direction)
    return {ends: [both[0], both[1]] for ends, both in ports.items()}


def flows_sideways(arrows: Sequence[Ends], boxes: Mapping[str, Box]) -> bool:
    """Whether more of the arrows lead to the right, or to the left, than up or down."""
    counts = dict.fromkeys([TOP, BOTTOM, LEFT, RIGHT], 0)
    for source, target in arrows:
        for side, gap in _gaps(boxes[source], boxes[target]).items():
            counts[side] += gap >= _LEAST_GAP
    return max(counts[LEFT], counts[RIGHT]) > max(counts[TOP], counts[BOTTOM])


def middle_port(box: Box, side: Point) -> Port:
    low, high = _stretch(box, side)
    return Port(_point_on(box, side, (low + high) // 2), side)


def _gaps(box: Box, other: Box) -> dict[Point, int]:
    """The room from each side of the box to the other box. It is negative if that is not there."""
    return {
        BOTTOM: other.y - box.bottom,
        TOP: box.y - other.bottom,
        RIGHT: other.x - box.right,
        LEFT: box.x - other.right,
    }


def _facing_sides(source: Box, target: Box, flows_sideways: bool) -> tuple[Point, Point]:
    gaps = _gaps(source, target)
    sides = [BOTTOM, TOP, RIGHT, LEFT]
    if flows_sideways:
        sides.reverse()
    for side in sides:
        if gaps[side] >= _LEAST_GAP:
            return side, (-side[0], -side[1])
    # The two are too close, or one is inside the other.
    if max(gaps[TOP], gaps[BOTTOM]) >= 0:
        return RIGHT, RIGHT
    return TOP, TOP


def _other_side(name: str, box: Box, other: Box, is_open: IsOpen) -> Point | None:
    gaps = _gaps(box, other)
    for side in sorted(gaps, key=gaps.__getitem__, reverse=True):
        if is_open(name, side):
            return side
    return None


def _wanted_place(box: Box, other: Box, side: Point) -> tuple[int, int]:
    """Straight across from the smaller box's middle if that can be, and else towards the other."""
    low, high = _stretch(box, side)
    other_low, other_high = _stretch(other, side)
    middle = (low + high) // 2
    towards = (other_low + other_high) // 2
    if high - low <= other_high - other_low and other_low <= middle <= other_high:
        return middle, towards
    if high - low > other_high - other_low and low <= towards <= high:
        return towards, towards
    inset = min((high - low) // 3, _MOST_INSET)
    return max(low + inset, min(towards, high - inset)), towards


def _spread(places: list[int], low: int, high: int) -> list[int]:
    """The sorted places, moved as little as keeps them apart and between `low` and `high`."""
    if len(places) == 1:
        return places
    spacing = min(_SPACING, (high - low) // (len(places) - 1))
    groups: list[tuple[int, int]] = []  # the first place and the count of each run that touches
    for place in places:
        first = place
        count = 1
        while groups and groups[-1][0] + groups[-1][1] * spacing > first:
            earlier_first, earlier_count = groups.pop()
            total = earlier_first * earlier_count + (first - earlier_count * spacing) * count
            count += earlier_count
            first = max(low, min(total // count, high - (count - 1) * spacing))
        groups.append((first, count))
    return [first + step * spacing for first, count in groups for step in range(count)]


def _stretch(box: Box, side: Point) -> tuple[int, int]:
    """The part of that side that ports may take."""
    if side in (TOP, BOTTOM):
        corner = min(_CORNER, box.w // 2)
        return box.x + corner, box.right - corner
    corner = min(_CORNER, box.h // 2)
    return box.y + corner, box.bottom - corner


def _point_on(box: Box, side: Point, place: int) -> Point:
    if side == TOP:
        return place, box.y
    if side == BOTTOM:
        return place, box.bottom
    if side == LEFT:
        return box.x, place
    return box.right, place


def _encloses(box: Box, other: Box) -> bool:
    return box != other and box.holds((other.x, other.y)) and box.holds((other.right, other.bottom))
