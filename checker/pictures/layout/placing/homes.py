"""A node's home: the stored box of its region and of its lane, which it must lie in."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from archline.checker.pictures.figure import Area, Figure, Node
from archline.checker.pictures.frames import HEADER, PADDING
from archline.checker.pictures.geometry import Box, Point


class Home(NamedTuple):
    """With neither box, it is anywhere outside those of others."""

    region: Box | None = None
    lane: Box | None = None

    @property
    def box(self) -> Box | None:
        if self.region and self.lane:
            return shared_area(self.region, self.lane) or self.region
        return self.region or self.lane

    @property
    def inside(self) -> Box | None:
        """The box, less its top and left edge, which may be rounded, or a neighbour's too."""
        if self.box is None:
            return None
        x, y, width, height = self.box
        return Box(x + 1, y + 1, width - 1, height - 1)

    @property
    def room(self) -> Box | None:
        """The box, less its title and its margins."""
        if self.box is None:
            return None
        x, y, width, height = self.box
        return Box(x + PADDING, y + HEADER, width - 2 * PADDING, height - HEADER - PADDING)


def homes_of(figure: Figure, positions: Mapping[str, Point]) -> dict[str, Home]:
    """Of each leaf. One that names no region or lane belongs to the box that it lies in."""
    regions = _boxes_of_leaves(figure, positions, figure.regions, "region")
    lanes = _boxes_of_leaves(figure, positions, figure.lanes, "lane")
    return {name: Home(regions.get(name), lanes.get(name)) for name in figure.leaves}


def shared_area(one: Box, other: Box) -> Box | None:
    x = max(one.x, other.x)
    y = max(one.y, other.y)
    width = min(one.right, other.right) - x
    height = min(one.bottom, other.bottom) - y
    if width <= 0 or height <= 0:
        return None
    return Box(x, y, width, height)


def _boxes_of_leaves(
    figure: Figure, positions: Mapping[str, Point], areas: Sequence[Area], field: str
) -> dict[str, Box | None]:
    stored = {area.name: area.box for area in areas if area.box}
    if not stored:
        return {}
    smallest_first = sorted(stored.values(), key=lambda box: (box.w * box.h, box))
    boxes: dict[str, Box | None] = {}
    of_members: dict[str | None, set[Box | None]] = {}
    for name in figure.leaves:
        node = figure.nodes[name]
        area = getattr(node, field)
        if area in stored or _names_its_own(figure, node, field):
            boxes[name] = stored.get(area)
        elif name in positions:
            boxes[name] = next((box for box in smallest_first if box.holds(positions[name])), None)
            if node.parent is not None:
                of_members.setdefault(node.parent, set()).add(boxes[name])
    for name in figure.leaves:  # a new member joins the others, if they merely lie in one box
        found = of_members.get(figure.nodes[name].parent, set())
        if name not in boxes and len(found) == 1:
            [boxes[name]] = found
    return boxes


def _names_its_own(figure: Figure, node: Node, field: str) -> bool:
    """`REGION_UNCOVERED` does not count a region that only the node's container names."""
    area = getattr(node, field)
    if area is None:
        return False
    return node.parent is None or getattr(figure.nodes[node.parent], field) != area
