"""Where on its side each end of an arrow lies. They are spread along it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from archline.checker.model.place import Ends
from archline.checker.pictures.geometry import Box, Point
from archline.checker.pictures.routing.sides import BOTTOM, LEFT, TOP, opposite

_SPACING = 14
_LEAST_SPACING = 10
_CORNER = 10  # stays free of ports
_MOST_INSET = 40
_MOST_PORTS_STRAIGHTENED = 200  # on one side, where each is compared with all the others


class Port(NamedTuple):
    point: Point
    direction: Point  # along the arrow, away from this end

    def stepped(self, length: int) -> Point:
        x, y = self.point
        across, down = self.direction
        return x + across * length, y + down * length


class Plan(NamedTuple):
    """How one arrow is to run: the sides of its source and its target, and any corners between."""

    ends: Ends
    sides: Sequence[Point]
    corners: Sequence[Point] = ()
    is_rushed: bool = False  # there was no time to look for boxes in its way


class _Wish(NamedTuple):
    """Where along its side one end of an arrow would be, if it were alone there."""

    place: int
    towards: int  # where the arrow heads from here
    is_returning: bool  # orders the two arrows of a pair alike at both boxes
    ends: Ends
    end: int  # 0 for the source, and 1 for the target


def lone_ports(plan: Plan, boxes: Mapping[str, Box]) -> list[Port]:
    """The two ports that the arrow would have if there were no other."""
    return [_port(plan, wish.end, wish.place, boxes) for wish in _wishes(plan, boxes)]


def spread_ports(plans: Sequence[Plan], boxes: Mapping[str, Box]) -> dict[Ends, list[Port]]:
    """The two ports of each arrow."""
    wishes: dict[tuple[str, Point], list[_Wish]] = {}
    straight = []
    for plan in plans:
        both = _wishes(plan, boxes)
        for name, side, wish in zip(plan.ends, plan.sides, both, strict=True):
            wishes.setdefault((name, side), []).append(wish)
        if both[0].place == both[1].place and not plan.corners:
            straight.append((plan, both[0].place))
    places: dict[tuple[Ends, int], int] = {}
    for (name, side), on_side in wishes.items():
        on_side.sort()
        spread = _spread([wish.place for wish in on_side], *_stretch(boxes[name], side))
        for wish, place in zip(on_side, spread, strict=True):
            places[wish.ends, wish.end] = place

    # Where one end of a straight arrow had to make room, the other follows it if that is free.
    for plan, wanted in straight:
        end = int(abs(places[plan.ends, 1] - wanted) < abs(places[plan.ends, 0] - wanted))
        place = places[plan.ends, 1 - end]
        name = plan.ends[end]
        low, high = _stretch(boxes[name], plan.sides[end])
        on_side = wishes[name, plan.sides[end]]
        if len(on_side) > _MOST_PORTS_STRAIGHTENED:
            continue
        taken = (places[wish.ends, wish.end] for wish in on_side if wish.ends != plan.ends)
        if low <= place <= high and _is_free(places[plan.ends, end], place, taken):
            places[plan.ends, end] = place
    return {
        plan.ends: [_port(plan, end, places[plan.ends, end], boxes) for end in (0, 1)]
        for plan in plans
    }


def middle_port(box: Box, side: Point) -> Port:
    low, high = _stretch(box, side)
    return Port(_point_on(box, side, (low + high) // 2), side)


def _is_free(start: int, end: int, taken: Iterable[int]) -> bool:
    """Whether a port can slide from `start` to `end`, and neither pass another nor crowd it."""
    low, high = sorted((start, end))
    return not any(low < place < high or abs(place - end) < _SPACING for place in taken)


def _wishes(plan: Plan, boxes: Mapping[str, Box]) -> list[_Wish]:
    source, target = plan.ends
    ahead = [boxes[target], boxes[source]]
    if plan.corners:
        ahead = [Box(*plan.corners[0], 0, 0), Box(*plan.corners[-1], 0, 0)]
    wishes = []
    for end, name in enumerate(plan.ends):
        place, towards = _wanted_place(boxes[name], ahead[end], plan.sides[end])
        wishes.append(_Wish(place, towards, source > target, plan.ends, end))
    return wishes


def _port(plan: Plan, end: int, place: int, boxes: Mapping[str, Box]) -> Port:
    """The arrow between a container and its own member starts inwards."""
    box = boxes[plan.ends[end]]
    other = boxes[plan.ends[1 - end]]
    side = plan.sides[end]
    point = _point_on(box, side, place)
    if box != other and box.holds((other.x, other.y)) and box.holds((other.right, other.bottom)):
        return Port(point, opposite(side))
    return Port(point, side)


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
    room = (high - low) // _LEAST_SPACING + 1
    if len(places) > room:  # neighbours share a head, which is clearer than heads that overlap
        shared = _spread([(low + high) // 2] * room, low, high)
        return [shared[number * room // len(places)] for number in range(len(places))]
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
