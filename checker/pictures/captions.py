"""Where the writing goes that has no stored place: notes, arrows' labels and containers' titles."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from archline.checker.model.place import Ends
from archline.checker.pictures.box_grid import BoxGrid
from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import TITLE_INDENT, Frame, stored_note_boxes, title_box
from archline.checker.pictures.geometry import GRID, Box, Point, Size, around, centred_on
from archline.checker.pictures.routing.curves import HEAD_LENGTH, Route
from archline.checker.pictures.sizes import edge_label_face, note_face

_GAP = 30
_NOTE_GAP = 16
_PLACES_ALONG = (50, 40, 60, 30, 70, 22, 78)  # in hundredths of an arrow
_FARTHEST_TITLE = 400


def note_boxes(figure: Figure, boxes: Mapping[str, Box], areas: list[Box]) -> dict[int, Box]:
    """A label goes beside its node, if there is room. The rest stand in a column at the right."""
    placed = stored_note_boxes(figure)
    if len(placed) == len(figure.notes):
        return placed
    taken = BoxGrid([*(boxes[name] for name in figure.leaves), *placed.values()], reach=0)
    in_column = {}
    for number, note in enumerate(figure.notes):
        if number in placed:
            continue
        size = note_face(figure, note).size
        anchors = [boxes[name] for name in note.nodes if name in boxes and not note.is_panel]
        places = (place for anchor in anchors for place in _beside(anchor, size))
        free = next(
            (place for place in places if not taken.overlapping(place.grown(_NOTE_GAP - 1))), None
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
    xs = [anchor.right + _NOTE_GAP, anchor.x - _NOTE_GAP - level.w, level.x]
    ys = [level.y, anchor.bottom + _NOTE_GAP, anchor.y - _NOTE_GAP - level.h]
    for y in ys:
        for x in xs:
            yield Box(x, y, *size)


def label_boxes(
    labels: Mapping[Ends, str], routes: Mapping[Ends, Route], solid: list[Box]
) -> dict[Ends, Box]:
    """Each label lies on its arrow or beside it, as near the middle as it covers nothing."""
    if not labels:
        return {}
    taken = BoxGrid(solid, reach=0)
    boxes = {}
    # A short arrow has the least choice, so it chooses first.
    for ends in sorted(labels, key=lambda ends: routes[ends].length):
        places = _places_for_label(routes[ends], edge_label_face(labels[ends]).size)
        boxes[ends] = _least_covering(places, taken)
        taken.add(boxes[ends].grown(2))
        taken.add(
            centred_on(routes[ends].end.stepped(HEAD_LENGTH // 2), (HEAD_LENGTH, HEAD_LENGTH))
        )
    return boxes


def _places_for_label(route: Route, size: Size) -> Iterator[Box]:
    width, height = size
    on_line = [centred_on(route.point_at(along), size) for along in _PLACES_ALONG]
    yield from on_line
    for place in on_line:
        for sign in (1, -1):
            yield place.moved(sign * (width // 2 + 2), 0)
            yield place.moved(0, sign * (height // 2 + 2))


def _least_covering(places: Iterable[Box], taken: BoxGrid) -> Box:
    covered = {}
    for place in places:
        covered[place] = sum(
            place.shared_area(taken.boxes[each]) for each in taken.overlapping(place)
        )
        if not covered[place]:
            return place
    return min(covered, key=covered.__getitem__)


def title_boxes(frames: list[Frame], routes: list[Route]) -> dict[Frame, Box]:
    """The title of each frame, moved to the right of any arrow or other title if there is room."""
    titles = {frame: title_box(frame) for frame in frames}
    strips = []  # along which each title may move
    for frame, title in titles.items():
        room = max(frame.box.right - TITLE_INDENT - title.x, 0)
        strips.append(title._replace(w=min(room, title.w + _FARTHEST_TITLE)))
    crossings = _crossings(strips, routes)
    taken = BoxGrid(list(titles.values()), reach=0)
    for number, frame in enumerate(frames):
        title = titles[frame]
        later = [taken.boxes[each] for each in taken.overlapping(strips[number]) if each > number]
        crossed = crossings.get(number, []) + [(other.x, other.right) for other in later]
        for x in range(title.x, strips[number].right - title.w + 1, GRID):
            if all(right < x - 3 or left > x + title.w + 3 for left, right in crossed):
                titles[frame] = title._replace(x=x)
                break
    return titles


def _crossings(strips: list[Box], routes: list[Route]) -> dict[int, list[tuple[int, int]]]:
    """For each strip that arrows cross, from which x to which each of them does."""
    if not strips:
        return {}
    index = BoxGrid(strips, reach=0)
    crossings: dict[int, list[tuple[int, int]]] = {}
    for route in routes:
        for start, end in pairwise(route.points):
            met: set[int] = set()
            number = index.first_hit(start, end, 0, met)
            while number is not None:
                met.add(number)
                crossings.setdefault(number, []).append(_stretch_inside(start, end, strips[number]))
                number = index.first_hit(start, end, 0, met)
    return crossings


def _stretch_inside(start: Point, end: Point, strip: Box) -> tuple[int, int]:
    """From which x to which the line is level with the strip."""
    (x, y), (end_x, end_y) = sorted([start, end], key=lambda point: point[1])
    if y == end_y:
        return min(x, end_x), max(x, end_x)
    at_top = x + (end_x - x) * (max(y, strip.y) - y) // (end_y - y)
    at_bottom = x + (end_x - x) * (min(end_y, strip.bottom) - y) // (end_y - y)
    return min(at_top, at_bottom), max(at_top, at_bottom)
