"""Laying out one level: each piece that arrows hold together by itself, and then all of them."""

from archline.checker.pictures.geometry import Box
from archline.checker.pictures.layout.layered.folding import folded
from archline.checker.pictures.layout.layered.level import (
    Block,
    Level,
    Style,
    connected,
)
from archline.checker.pictures.layout.layered.packing import packed
from archline.checker.pictures.layout.layered.rows import in_rows


def lay_out_level(level: Level, style: Style) -> Block:
    """With its top left corner at the origin."""
    blocks = []
    for piece in _pieces(level):
        if len(piece.sizes) == 1:
            blocks.append({name: Box(0, 0, *size) for name, size in piece.sizes.items()})
        elif style.may_fold:
            blocks.append(folded(in_rows(piece, style), piece.links, style))
        else:
            blocks.append(in_rows(piece, style))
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
