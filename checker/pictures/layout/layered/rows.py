"""Laying out members that share their rows."""

from archline.checker.pictures.frames import HEADER, PADDING
from archline.checker.pictures.geometry import GRID, Box, rounded_up
from archline.checker.pictures.layout.layered.channels import (
    add_channels,
    add_exits,
    heights_for_labels,
    member_widths,
)
from archline.checker.pictures.layout.layered.dot import is_within_reach, middles_by_dot
from archline.checker.pictures.layout.layered.level import (
    ROW_GAP,
    Block,
    Level,
    Link,
    Style,
    at_origin,
    middle_of,
)
from archline.checker.pictures.layout.layered.packing import Outline, abreast, widen
from archline.checker.pictures.layout.layered.ranking import downwards, rows_of
from archline.checker.pictures.layout.layered.slots import Slots, Tie
from archline.checker.pictures.layout.layered.sweeping import middles_by_sweeping, spread

# dot's time grows faster than the square of its ties: 0.02 s for 500, and over 1 s for 5,000.
_MOST_TIES = 1200
_MOST_TIES_AT_LEISURE = 500
_MOST_MEMBERS_FOR_DOT = 300
_FULL_EFFORT = 8
_WIDEST_ROW_GAP = 120
_FLATTEST_SLOPE = 7  # across, for one down
_TALLEST_LEAF = 90


def in_rows(level: Level, style: Style) -> Block:
    rows = rows_of(level, style)
    row_of = {name: number for number, row in enumerate(rows) for name in row}
    links = downwards(level.links, row_of)
    slots = Slots()
    widths = member_widths(level, links, row_of)
    slot_of = {name: slots.add(row, widths[name]) for name, row in row_of.items()}
    add_exits(slots, level, slot_of)

    ties = []
    for link in links:
        tie = Tie(slot_of[link.source], slot_of[link.target], link.source_port, link.target_port)
        ties.append(tie._replace(label_width=link.label[0]))
    is_small = len(row_of) <= _MOST_MEMBERS_FOR_DOT
    if is_small:
        add_channels(slots, ties, most_ties=min(_MOST_TIES, style.effort * len(row_of)))
    else:
        slots.ties.update(dict.fromkeys(ties))
    is_hurried = style.effort < _FULL_EFFORT or len(slots.ties) > _MOST_TIES_AT_LEISURE
    middles = _middles(slots, use_dot=is_small and style.may_use_dot, is_hurried=is_hurried)
    middle_of_member = {name: middles[slot] for name, slot in slot_of.items()}
    gaps = _gaps_below(links, row_of, middle_of_member)
    return at_origin(_boxes(level, rows, links, middle_of_member, gaps))


def _middles(slots: Slots, *, use_dot: bool, is_hurried: bool) -> list[int]:
    parts = sorted(slots.parts(), key=lambda part: -len(part[0]))
    middles = [0] * len(slots.widths)
    outlines = []
    for numbers, part in parts:
        if use_dot and part.ties and is_within_reach(part):
            own = middles_by_dot(part, is_hurried=is_hurried)
            for row in part.by_row():
                spread(row, part.widths, own)
        else:
            own = middles_by_sweeping(part)
        outline: Outline = {}
        for slot, middle in zip(numbers, own, strict=True):
            middles[slot] = middle
            half = slots.widths[slot] // 2
            widen(outline, slots.rows[slot], middle - half, middle + half)
        outlines.append(outline)
    for (numbers, _), shift in zip(parts, abreast(outlines), strict=True):
        for slot in numbers:
            middles[slot] += shift
    return middles


def _gaps_below(
    links: list[Link], row_of: dict[str, int], middles: dict[str, int]
) -> dict[int, int]:
    """Rows are further apart where labels go between them, or arrows have far to go across."""
    gaps: dict[int, int] = {}
    for link, for_labels in zip(links, heights_for_labels(links), strict=True):
        row = row_of[link.target] - 1
        gap = ROW_GAP + for_labels
        if row_of[link.source] == row:
            start = middles[link.source] + link.source_port
            end = middles[link.target] + link.target_port
            gap = max(gap, min(abs(end - start) // _FLATTEST_SLOPE, _WIDEST_ROW_GAP))
        gaps[row] = max(gaps.get(row, 0), gap)
    return gaps


def _boxes(
    level: Level,
    rows: list[list[str]],
    links: list[Link],
    middles: dict[str, int],
    gaps: dict[int, int],
) -> Block:
    """Frames line up by their tops. A small box beside them lies towards its neighbours."""
    sources = {link.source for link in links}
    targets = {link.target for link in links}
    block = {}
    top = 0
    for number, row in enumerate(rows):
        heights = [level.sizes[name][1] for name in row]
        small = [height for height in heights if height <= _TALLEST_LEAF]
        spare = (max(heights) - max(small, default=0)) // GRID * GRID
        for name, height in zip(row, heights, strict=True):
            if height > _TALLEST_LEAF:
                inset = 0
            elif name not in sources:
                inset = min(HEADER, spare)  # level with the first row inside a frame
            elif name not in targets:
                inset = max(spare - PADDING, 0)  # or with the last
            else:
                inset = spare // (2 * GRID) * GRID
            left = middles[name] - middle_of(level.sizes[name][0])
            block[name] = Box(left, top + inset, *level.sizes[name])
        top += rounded_up(max(heights) + gaps.get(number, ROW_GAP))
    return block
