"""A level: the members of one container, as bare boxes and the links between them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from archline.checker.pictures.geometry import GRID, Box, Size, around, rounded_up

GAP = 40  # between two boxes side by side
ROW_GAP = 50  # the least between two rows

Block = dict[str, Box]  # some members, placed relative to one another


class Link(NamedTuple):
    """An arrow between members. A port is how far right of a member's middle the arrow meets it."""

    source: str
    target: str
    source_port: int = 0
    target_port: int = 0
    label: Size = (0, 0)

    def reversed(self) -> "Link":
        return Link(self.target, self.source, self.target_port, self.source_port, self.label)


class Exit(NamedTuple):
    """An arrow between a member and something outside the container, above it or below."""

    member: str
    port: int
    outsider: str
    is_above: bool
    # The outermost frame round the outsider that is laid out already, if any, and its x in that.
    frame: str | None = None
    x: int = 0


class Span(NamedTuple):
    """The layers or lanes that a member reaches over. It goes above all that start after those."""

    first: int
    last: int


class Level(NamedTuple):
    sizes: dict[str, Size]  # of each member, with dependents first
    links: list[Link]
    exits: list[Exit]
    spans: Mapping[str, Span]


class Style(NamedTuple):
    """How to lay a level out."""

    may_use_dot: bool
    effort: int  # how many ties dot may be given for each member
    shape: Size = (16, 10)  # the proportions to aim at
    widest: int | None = None
    may_fold: bool = True

    def screen_for(self, size: Size) -> int:
        """A measure of the screen, of that shape, that shows so much. Less is better."""
        across, down = self.shape
        return max(size[0] * down, size[1] * across)


def middle_of(width: int) -> int:
    """From the left side of a box to its middle, on the grid."""
    return rounded_up(width, 2 * GRID) // 2


def size_of(block: Block) -> Size:
    bounds = around(block.values())
    return bounds.w, bounds.h


def moved(block: Block, across: int, down: int) -> Block:
    return {name: box.moved(across, down) for name, box in block.items()}


def at_origin(block: Block) -> Block:
    bounds = around(block.values())
    return moved(block, -bounds.x, -bounds.y)


def connected(count: int, pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The numbers below `count`, in the sets that the pairs join. All are in ascending order."""
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for one, other in pairs:
        neighbours[one].append(other)
        neighbours[other].append(one)
    is_seen = [False] * count
    sets = []
    for start in range(count):
        if is_seen[start]:
            continue
        is_seen[start] = True
        found = [start]
        for number in found:  # which grows on the way
            for neighbour in neighbours[number]:
                if not is_seen[neighbour]:
                    is_seen[neighbour] = True
                    found.append(neighbour)
        sets.append(sorted(found))
    return sets
