"""Moving what is left of a picture together, so that an excerpt has no empty stretches."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping

from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import HEADER, PADDING, frame_round, with_frames
from archline.checker.pictures.geometry import Box

_WIDEST_GAP = 40
_HIGHEST_GAP = 70


def moved_together(figure: Figure, leaf_boxes: Mapping[str, Box]) -> dict[str, Box]:
    """The boxes and frames. What was left of something, or above it, still is."""
    boxes = with_frames(figure, leaf_boxes)
    columns = [(box.x, box.right) for box in leaf_boxes.values()]
    rows = [(box.y, box.bottom) for box in leaf_boxes.values()]
    for name in figure.containers:
        frame = boxes[name]
        title = frame_round([Box(0, 0, 0, 0)], figure.nodes[name].label)
        columns += [(frame.x, frame.x + title.w), (frame.right - PADDING, frame.right)]
        rows += [(frame.y, frame.y + HEADER), (frame.bottom - PADDING, frame.bottom)]
    new_x = _closing_gaps(columns, _WIDEST_GAP)
    new_y = _closing_gaps(rows, _HIGHEST_GAP)
    moved = {name: box._replace(x=new_x(box.x), y=new_y(box.y)) for name, box in leaf_boxes.items()}
    return with_frames(figure, moved)


def _closing_gaps(taken: Iterable[tuple[int, int]], widest_gap: int) -> Callable[[int], int]:
    """What becomes of a coordinate inside one of the stretches."""
    starts: list[int] = []
    shifts = [0]
    reached = None
    for start, end in sorted(taken):
        if reached is not None and start - reached > widest_gap:
            starts.append(start)
            shifts.append(shifts[-1] + start - reached - widest_gap)
        reached = end if reached is None else max(reached, end)
    return lambda place: place - shifts[bisect_right(starts, place)]
