"""Laying out a whole figure, from the innermost containers outwards."""

from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import HEADER, PADDING, frame_round, leaf_sizes, with_frames
from archline.checker.pictures.geometry import Box, Size
from archline.checker.pictures.layout.layered.lanes import Lanes
from archline.checker.pictures.layout.layered.level import Block, Level, Style, at_origin, moved
from archline.checker.pictures.layout.layered.linking import Linking
from archline.checker.pictures.layout.layered.mirroring import mirror_where_better
from archline.checker.pictures.layout.layered.pieces import lay_out_level
from archline.checker.pictures.layout.layered.spans import Layers, lane_spans, layer_spans

_TIES_IN_ALL = 4000  # about a quarter of a second of dot's time, when it comes in small levels
_LEAST_EFFORT = 2
_SHAPE_OF_FRAMES = (22, 10)  # flatter than a screen, since frames mostly go one under another


def lay_out(
    figure: Figure, layers: Layers, *, is_overview: bool, rough: bool, room: Size | None = None
) -> Block:
    """The box of every node, at the origin. Stored positions play no part.

    It tries to keep within `room`, if that is given.
    """
    style = Style(not rough, effort=max(_LEAST_EFFORT, _TIES_IN_ALL // len(figure.nodes)))
    if room:
        style = style._replace(shape=room, widest=room[0])
    return _Nesting(figure, layers, is_overview).lay_out(style)


class _Nesting:
    def __init__(self, figure: Figure, layers: Layers, is_overview: bool) -> None:
        self._figure = figure
        self._layer_count = len(layers)
        self._layers = layer_spans(figure, layers)
        self._lanes = Lanes(figure, lane_spans(figure))
        self._sizes = leaf_sizes(figure)
        self._boxes: Block = {}  # each relative to its container's frame
        self._linking = Linking(figure, self._boxes, is_overview=is_overview)

    def lay_out(self, style: Style) -> Block:
        figure = self._figure
        inner_style = style
        if style.widest is None:
            inner_style = style._replace(shape=_SHAPE_OF_FRAMES)
        for container in self._linking.containers_inside_out():
            members = moved(self._members(container, inner_style), PADDING, HEADER)
            frame = frame_round(members.values(), figure.nodes[container].label)
            self._sizes[container] = (frame.w, frame.h)
            self._boxes.update(members)
        self._boxes.update(self._members(None, style))
        boxes = self._absolute()
        if self._linking.follows_arrows:
            mirror_where_better(figure, boxes, self._linking.crossings)
        return at_origin(with_frames(figure, {name: boxes[name] for name in figure.leaves}))

    def _members(self, container: str | None, style: Style) -> Block:
        sizes = {name: self._sizes[name] for name in self._linking.order(container)}
        if not self._lanes.divide(container):
            spans = {name: self._layers[name] for name in sizes if name in self._layers}
            if len(set(spans.values())) == 1:  # one layer orders nothing
                spans = {}
            links = self._linking.links(container, sizes)
            exits = self._linking.exits(container, sizes)
            return lay_out_level(Level(sizes, links, exits, spans), style)
        columns = {name: sizes.pop(name) for name in list(sizes) if name in self._lanes.columns}
        spans = {}
        for name in sizes:
            spans[name] = self._lanes.with_layers(name, self._layers.get(name), self._layer_count)
        block: Block = {}
        if sizes:
            links = self._linking.links(container, sizes)
            block = lay_out_level(Level(sizes, links, [], spans), style._replace(may_fold=False))
        return self._lanes.beside_columns(block, columns)

    def _absolute(self) -> Block:
        tops = self._lanes.tops(self._boxes)
        boxes: Block = {}
        for container in (None, *self._figure.containers):
            frame = Box(0, 0, 0, 0)
            if container is not None:
                frame = boxes[container]
            for name in self._figure.members[container]:
                box = self._boxes[name].moved(frame.x, frame.y)
                boxes[name] = box._replace(y=tops.get(name, box.y))
        return boxes
