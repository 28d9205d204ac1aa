"""Putting together parts that no arrow joins."""

from math import isqrt

from archline.checker.pictures.geometry import GRID, Box, Point, Size, around, rounded_up
from archline.checker.pictures.layout.layered.level import (
    GAP,
    ROW_GAP,
    Block,
    Style,
    moved,
    size_of,
)

_GAP_BELOW = 30
_SMALL = 400  # up to this width, one row is better than two whatever the shape
_WIDTHS_TRIED = range(7, 21)  # in tenths of the width that a perfect packing would have

Outline = dict[int, tuple[int, int]]  # a part's left and right side, in each row that it is in


def packed(blocks: list[Block], style: Style) -> Block:
    """On shelves, tallest first, in the width that suits the shape. Each must be at the origin."""
    if len(blocks) == 1:
        return blocks[0]
    blocks = sorted(blocks, key=lambda block: -size_of(block)[1])
    gap_below = _GAP_BELOW
    if len(blocks[0]) > 1:
        gap_below = ROW_GAP  # so that loose boxes are level with its rows
    sizes = [(rounded_up(w) + GAP, rounded_up(h) + gap_below) for w, h in map(size_of, blocks)]

    def screen_needed(corners: list[Point]) -> tuple[int, int]:
        bounds = around(Box(*corner, *size) for corner, size in zip(corners, sizes, strict=True))
        return style.screen_for((max(bounds.w, _SMALL), bounds.h)), bounds.h

    choices = [_on_shelves(sizes, width) for width in _widths_to_try(sizes, style)]
    whole: Block = {}
    for block, corner in zip(blocks, min(choices, key=screen_needed), strict=True):
        whole.update(moved(block, *corner))
    return whole


def abreast(outlines: list[Outline]) -> list[int]:
    """How far to move each part across. In turn, each gets as near to x = 0 as the others allow."""
    taken: Outline = {}
    shifts = []
    for outline in outlines:
        left = min(left for left, _ in outline.values())
        right = max(right for _, right in outline.values())
        shift = centred = -(left + right) // (2 * GRID) * GRID
        shared = [row for row in outline if row in taken]
        if shared:
            rightwards = max(centred, *(taken[row][1] - outline[row][0] for row in shared))
            leftwards = min(centred, *(taken[row][0] - outline[row][1] for row in shared))
            shift = rightwards
            if centred - leftwards < rightwards - centred:
                shift = leftwards
        for row, (left, right) in outline.items():
            widen(taken, row, left + shift, right + shift)
        shifts.append(shift)
    return shifts


def widen(outline: Outline, row: int, left: int, right: int) -> None:
    old_left, old_right = outline.get(row, (left, right))
    outline[row] = (min(left, old_left), max(right, old_right))


def _widths_to_try(sizes: list[Size], style: Style) -> list[int]:
    least = max(width for width, _ in sizes)
    across, down = style.shape
    perfect = isqrt(sum(width * height for width, height in sizes) * across // down)
    widths = {perfect * tenths // 10 for tenths in _WIDTHS_TRIED}
    widths.update((_SMALL, sizes[0][0] + sizes[1][0], sizes[0][0] + 2 * sizes[1][0]))
    if style.widest:
        widths = {min(width, style.widest) for width in widths}
    return sorted({max(width, least) for width in widths})


def _on_shelves(sizes: list[Size], shelf_width: int) -> list[Point]:
    """Beside a tall block, short ones stand in several lines, one under another."""
    corners = []
    shelf_bottom = 0
    line_left = 0
    line_bottom = 0
    x = shelf_width
    y = 0
    for width, height in sizes:
        fits_in_line = x + width <= shelf_width
        if fits_in_line and y + 2 * height <= line_bottom:  # what is left can take two lines
            line_left = x
            line_bottom = y + height
        elif not fits_in_line:
            if line_bottom + height > shelf_bottom or line_left + width > shelf_width:
                line_left = 0
                line_bottom = shelf_bottom
                shelf_bottom += height
            x = line_left
            y = line_bottom
            line_bottom += height
        corners.append((x, y))
        x += width
    return corners
