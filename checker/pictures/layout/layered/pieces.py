"""Laying out one level: each piece that arrows hold together by itself, and then all of them."""

from math import isqrt

from archline.checker.pictures.geometry import Box, around, rounded_up
from archline.checker.pictures.layout.layered.level import (
    GAP,
    Block,
    Level,
    Style,
    at_origin,
    connected,
    moved,
    size_of,
)
from archline.checker.pictures.layout.layered.packing import packed
from archline.checker.pictures.layout.layered.rows import in_rows

_NEVER_FOLDED = 3000  # a column of this height is still better read from the top down
_THINNEST = 3  # times as high as it is wide


def lay_out_level(level: Level, style: Style) -> Block:
    """With its top left corner at the origin."""
    blocks = []
    for piece in _pieces(level):
        if len(piece.sizes) == 1:
            blocks.append({name: Box(0, 0, *size) for name, size in piece.sizes.items()})
        elif piece.spans:
            blocks.append(in_rows(piece, style))
        else:
            blocks.append(_folded(in_rows(piece, style), style))
    return packed(blocks, style)


def _pieces(level: Level) -> list[Level]:
    """Members that have a layer, or an arrow to the outside, are all in one piece."""
    names = list(level.sizes)
    number_of = {name: number for number, name in enumerate(names)}
    pairs = [(number_of[link.source], number_of[link.target]) for link in level.links]
    held = [number_of[name] for name in (*level.spans, *(exit.member for exit in level.exits))]
    pairs += [(held[0], number) for number in held]
    sets = connected(len(names), pairs)
    if len(sets) == 1:
        return [level]
    pieces = []
    piece_of = {}
    for numbers in sets:
        sizes = {names[number]: level.sizes[names[number]] for number in numbers}
        spans = {name: level.spans[name] for name in sizes if name in level.spans}
        pieces.append(Level(sizes, [], [], spans))
        piece_of.update(dict.fromkeys(sizes, pieces[-1]))
    for link in level.links:
        piece_of[link.source].links.append(link)
    for exit in level.exits:
        piece_of[exit.member].exits.append(exit)
    return pieces


def _folded(block: Block, style: Style) -> Block:
    """A long thin block goes on in further columns, as a newspaper's text does."""
    width, height = size_of(block)
    if height <= max(_NEVER_FOLDED, _THINNEST * width):
        return block
    across, down = style.shape
    count = max(2, isqrt(height * across // ((width + 2 * GAP) * down)))
    columns: list[Block] = [{}]
    bottom = 0
    for name in sorted(block, key=lambda name: block[name].y):
        box = block[name]
        starts_a_row = box.y > bottom
        if starts_a_row and box.centre[1] * count > height * len(columns):
            columns.append({})
        columns[-1][name] = box
        bottom = max(bottom, box.bottom)
    folded: Block = {}
    left = 0
    for column in columns:
        placed = moved(at_origin(column), left, 0)
        left = rounded_up(around(placed.values()).right) + 2 * GAP
        folded.update(placed)
    return folded
