"""Laying out one level: each piece that arrows hold together by itself, and then all of them."""

from archline.checker.pictures.geometry import Box, rounded_up
from archline.checker.pictures.layout.layered.folding import folded
from archline.checker.pictures.layout.layered.level import (
    GAP,
    Block,
    Level,
    Style,
    connected,
    moved,
    size_of,
)
from archline.checker.pictures.layout.layered.packing import packed
from archline.checker.pictures.layout.layered.rows import in_rows


def lay_out_level(level: Level, style: Style) -> Block:
    """With its top left corner at the origin."""
    pieces = _pieces(level)
    enclosed = [_lay_out_piece(piece, style) for piece in pieces if not piece.exits]
    if not level.exits:
        return packed(enclosed, style)
    # Nothing goes above or below the piece that has the exits, since it would be in their way.
    [block] = [_lay_out_piece(piece, style) for piece in pieces if piece.exits]
    if enclosed:
        block |= moved(packed(enclosed, style), rounded_up(size_of(block)[0]) + GAP, 0)
    return block


def _lay_out_piece(piece: Level, style: Style) -> Block:
    if len(piece.sizes) == 1:
        return {name: Box(0, 0, *size) for name, size in piece.sizes.items()}
    block = in_rows(piece, style)
    if style.may_fold:
        return folded(block, piece.links, style)
    return block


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
