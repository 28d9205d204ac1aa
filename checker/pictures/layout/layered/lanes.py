"""Lanes as rows across the whole picture. A container that is in several of them is a column."""

from collections.abc import Mapping

from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import HEADER, PADDING
from archline.checker.pictures.geometry import Box, Size, rounded_up
from archline.checker.pictures.layout.layered.level import GAP, Block, Span, at_origin, moved
from archline.checker.pictures.layout.layered.packing import Outline, abreast, widen

_BETWEEN_LANES = 20


class Lanes:
    def __init__(self, figure: Figure, spans: Mapping[str, Span]) -> None:
        self._figure = figure
        self._spans = spans
        self.columns = {name for name, span in spans.items() if span.first != span.last}

    def divide(self, container: str | None) -> bool:
        """Whether the container's members have to keep to the rows of their lanes."""
        return container in self.columns or (container is None and bool(self._spans))

    def with_layers(self, name: str, layers: Span | None, layer_count: int) -> Span:
        """A span that orders members by lane, and within one by layer."""
        first, last = layers or (0, layer_count)
        start = self._spans[name].first * (layer_count + 1)
        return Span(start + first, start + last)

    def beside_columns(self, block: Block, columns: Mapping[str, Size]) -> Block:
        """The block and the columns, which have only their widths as yet, side by side."""
        parts = [{name: Box(0, 0, *size)} for name, size in columns.items()]
        if block:
            parts.append(block)
        whole: Block = {}
        for part, shift in zip(parts, abreast(list(map(self._outline, parts))), strict=True):
            whole.update(moved(part, shift, 0))
        return at_origin(whole)

    def tops(self, boxes: Mapping[str, Box]) -> dict[str, int]:
        """The true y of each member that lies in one lane, in a container that does not."""
        slices: dict[int, dict[str | None, list[str]]] = {}
        for container in filter(self.divide, self._figure.members):
            for name in self._figure.members[container]:
                if name not in self.columns:
                    by_container = slices.setdefault(self._spans[name].first, {})
                    by_container.setdefault(container, []).append(name)
        room_for_frames = (HEADER + PADDING) * max(1, self._deepest_column())
        tops = {}
        lane_top = 0
        for lane in sorted(slices):
            bottom = lane_top
            for names in slices[lane].values():
                shift = lane_top - min(boxes[name].y for name in names)
                tops.update({name: boxes[name].y + shift for name in names})
                bottom = max(bottom, *(boxes[name].bottom + shift for name in names))
            lane_top = rounded_up(bottom) + room_for_frames + _BETWEEN_LANES
        return tops

    def _outline(self, block: Block) -> Outline:
        outline: Outline = {}
        for name, box in block.items():
            for lane in range(self._spans[name].first, self._spans[name].last + 1):
                widen(outline, lane, box.x, rounded_up(box.right) + GAP)
        return outline

    def _deepest_column(self) -> int:
        depths: dict[str | None, int] = {None: 0}
        for name in filter(self.divide, self._figure.containers):
            depths[name] = depths[self._figure.nodes[name].parent] + 1
        return max(depths.values())
