"""Where the writing goes that has no stored place: notes, arrows' labels and containers' titles."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from archline.checker.model.place import Ends
from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import TITLE_INDENT, stored_note_boxes, title_box
from archline.checker.pictures.geometry import Box, Size, around, centred_on
from archline.checker.pictures.routing.curves import Route
from archline.checker.pictures.routing.obstacles import Obstacles
from archline.checker.pictures.sizes import edge_label_face, note_face

_GAP = 30
_PLACES_ALONG = (50, 40, 60, 30, 70, 22, 78)  # in hundredths of an arrow
_TITLE_STEP = 10
_MOST_TITLE_STEPS = 40


def note_boxes(figure: Figure, boxes: Mapping[str, Box], areas: list[Box]) -> dict[int, Box]:
    """A label goes beside its node, if there is room. The rest stand in a column at the right."""
    placed = stored_note_boxes(figure)
    if len(placed) == len(figure.notes):
        return placed
    taken = Obstacles([*(boxes[name] for name in figure.leaves), *placed.values()], reach=0)
    in_column = {}
    for number, note in enumerate(figure.notes):
        if number in placed:
            continue
        size = note_face(figure, note).size
        anchors = [boxes[name] for name in note.nodes if name in boxes and not note.is_panel]
        places = (place for anchor in anchors for place in _beside(anchor, size))
        free = next(
            (place for place in places if not taken.overlapping(place.grown(_GAP - 1))), None
        )
        if free is None:
            in_column[number] = size
        else:
            placed[number] = free
            taken.add(free)
    whole = around([*boxes.values(), *areas, *placed.values()] or [Box(0, 0, 0, 0)])
    y = whole.y
    for number, size in in_column.items():
        placed[number] = Box(whole.right + _GAP, y, *size)
        y = placed[number].bottom + _GAP // 2
    return placed


def _beside(anchor: Box, size: Size) -> Iterator[Box]:
    level = centred_on(anchor.centre, size)
    yield level._replace(x=anchor.right + _GAP)
    yield level._replace(x=anchor.x - _GAP - level.w)


def label_boxes(
    labels: Mapping[Ends, str], routes: Mapping[Ends, Route], solid: list[Box]
) -> dict[Ends, Box]:
    """Each label lies on its arrow, near the middle, where it covers the fewest other things."""
    if not labels:
        return {}
    taken = Obstacles(solid, reach=0)
    boxes = {}
    for ends, label in labels.items():
        size = edge_label_face(label).size
        places = [centred_on(routes[ends].point_at(along), size) for along in _PLACES_ALONG]
        if ends.source == ends.target:  # a loop is too small to write on
            places = [places[0].moved(size[0] // 2 + 2, 0)]
        boxes[ends] = min(places, key=lambda place: len(taken.overlapping(place)))
        taken.add(boxes[ends])
    return boxes


def title_boxes(frames: list[tuple[Box, str]], routes: Mapping[Ends, Route]) -> list[Box]:
    """The title of each frame, moved to the right if an arrow would cross it and there is room."""
    titles = [title_box(frame, title) for frame, title in frames]
    strips = []
    for (frame, _), title in zip(frames, titles, strict=True):
        strips.append(
            title._replace(
                w=min(
                    frame.right - TITLE_INDENT - title.x, title.w + _MOST_TITLE_STEPS * _TITLE_STEP
                )
            )
        )
    index = Obstacles(strips, reach=0)
    crossings: dict[int, list[tuple[int, int]]] = {}
    for route in routes.values():
        for start, end in pairwise(route.points):
            met: set[int] = set()
            number = index.first_hit(start, end, 0, met)
            while number is not None:
                met.add(number)
                crossings.setdefault(number, []).append(_stretch_inside(start, end, strips[number]))
                number = index.first_hit(start, end, 0, met)
    for number, crossed in crossings.items():
        title = titles[number]
        for x in range(title.x, strips[number].right - title.w + 1, _TITLE_STEP):
            if all(right < x - 3 or left > x + title.w + 3 for left, right in crossed):
                titles[number] = title._replace(x=x)
                break
    return titles


def _stretch_inside(start: tuple[int, int], end: tuple[int, int], strip: Box) -> tuple[int, int]:
    """From which x to which the line is level with the strip."""
    (x, y), (end_x, end_y) = sorted([start, end], key=lambda point: point[1])
    if y == end_y:
        return min(x, end_x), max(x, end_x)
    at_top = x + (end_x - x) * (max(y, strip.y) - y) // (end_y - y)
    at_bottom = x + (end_x - x) * (min(end_y, strip.bottom) - y) // (end_y - y)
    return min(at_top, at_bottom), max(at_top, at_bottom)
