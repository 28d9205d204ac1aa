"""The boxes that follow from the nodes' positions: of nodes, containers, regions and lanes."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from archline.checker.pictures.figure import Figure
from archline.checker.pictures.geometry import Box, Point, Size, around, rounded_up
from archline.checker.pictures.lettering import width_of, wrapped
from archline.checker.pictures.sizes import face_of, note_face

PADDING = 20  # between a frame and what it holds, but at the top
HEADER = 40  # at the top, where its title is
TITLE_FONT = 13
TITLE_INDENT = 14
_BOLD_TITLE_FONT = TITLE_FONT + 1  # as wide as the bold letters are
_WIDEST_TITLE = 360


class Frame(NamedTuple):
    what: str  # "lane", "region" or "container"
    name: str
    title: str
    box: Box


def leaf_sizes(figure: Figure) -> dict[str, Size]:
    return {name: face_of(figure, figure.nodes[name]).size for name in figure.leaves}


def frame_round(boxes: Iterable[Box], title: str) -> Box:
    """The frame of a container or a region. Its title may widen it to the right."""
    inner = around(boxes)
    width = max(inner.w + 2 * PADDING, rounded_up(_title_width(title) + 2 * TITLE_INDENT))
    return Box(inner.x - PADDING, inner.y - HEADER, width, inner.h + HEADER + PADDING)


def title_line(title: str) -> str:
    """As much of a title as a frame shows."""
    return "".join(wrapped(" ".join(title.split()), _BOLD_TITLE_FONT, _WIDEST_TITLE, most_lines=1))


def title_box(frame: Frame) -> Box:
    return Box(frame.box.x + TITLE_INDENT, frame.box.y + 10, _title_width(frame.title), 18)


def _title_width(title: str) -> int:
    return min(width_of(title, _BOLD_TITLE_FONT), _WIDEST_TITLE)


def node_boxes(figure: Figure, positions: Mapping[str, Point]) -> dict[str, Box]:
    """The box of each leaf that has a position, and the frame of each container round those."""
    boxes = {}
    for name, size in leaf_sizes(figure).items():
        if name in positions:
            boxes[name] = Box(*positions[name], *size)
    return with_frames(figure, boxes)


def with_frames(figure: Figure, leaf_boxes: Mapping[str, Box]) -> dict[str, Box]:
    boxes = dict(leaf_boxes)
    for container in reversed(figure.containers):
        inner = [boxes[name] for name in figure.members[container] if name in boxes]
        if inner:
            boxes[container] = frame_round(inner, figure.nodes[container].label)
    return boxes


def region_boxes(figure: Figure, boxes: Mapping[str, Box]) -> dict[str, Box]:
    """Each region's stored box, or else a frame round its nodes, if it has any."""
    inner = _boxes_by_area(figure, boxes, "region")
    regions = {}
    for region in figure.regions:
        if region.box:
            regions[region.name] = region.box
        elif region.name in inner:
            regions[region.name] = frame_round(inner[region.name], region.label)
    return regions


def lane_boxes(figure: Figure, boxes: Mapping[str, Box]) -> dict[str, Box]:
    """Each lane's stored box, or else a band across the picture, if it has any nodes.

    The bands are rows, unless the nodes were laid out by hand so that only columns keep them apart.
    """
    inner = _boxes_by_area(figure, boxes, "lane")
    frames = {}
    for lane in figure.lanes:
        if lane.box is None and lane.name in inner:
            frames[lane.name] = frame_round(inner[lane.name], lane.label)
    lanes = {lane.name: lane.box for lane in figure.lanes if lane.box}
    if not frames:
        return lanes
    margins = [box.grown(PADDING) for box in boxes.values()]
    whole = around([*margins, *frames.values()])
    rows = {name: Box(whole.x, box.y, whole.w, box.h) for name, box in frames.items()}
    columns = {name: Box(box.x, whole.y, box.w, whole.h) for name, box in frames.items()}
    if _overlap(rows.values()) > _overlap(columns.values()):
        return lanes | columns
    return lanes | rows


def stored_note_boxes(figure: Figure) -> dict[int, Box]:
    """The labels and panels that have a position, by their numbers in the figure."""
    boxes = {}
    for number, note in enumerate(figure.notes):
        if note.position is not None:
            boxes[number] = Box(*note.position, *note_face(figure, note).size)
    return boxes


def _boxes_by_area(figure: Figure, boxes: Mapping[str, Box], field: str) -> dict[str, list[Box]]:
    """The boxes in each lane or region. A container counts if all its members are in the one."""
    area_of: dict[str, str | None] = {}
    for name in figure.leaves:
        area_of[name] = getattr(figure.nodes[name], field)
    for container in reversed(figure.containers):
        areas = {area_of[name] for name in figure.members[container]}
        area_of[container] = None
        if len(areas) == 1:
            area_of[container] = areas.pop()
    by_area: dict[str, list[Box]] = {}
    for name, area in area_of.items():
        if area is not None and name in boxes:
            by_area.setdefault(area, []).append(boxes[name])
    return by_area


def _overlap(bands: Iterable[Box]) -> int:
    """How many of the bands reach past the middle of the next."""
    return sum(first.holds(second.centre) for first, second in pairwise(sorted(bands)))
