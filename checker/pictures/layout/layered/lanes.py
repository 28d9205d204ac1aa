"""Lanes as rows across the whole picture. A container that is in several of them is a column."""

from collections import Counter
from collections.abc import Mapping

from archline.checker.model.place import Ends
from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import HEADER, PADDING
from archline.checker.pictures.geometry import Box, Size, rounded_up
from archline.checker.pictures.layout.layered.level import (
    GAP,
    ROW_GAP,
    Block,
    Span,
    at_origin,
    moved,
)
from archline.checker.pictures.layout.layered.packing import Outline, abreast, widen
from archline.checker.pictures.ordering import dependents_first

_BETWEEN_LANES = 20
_LOWEST_START = 180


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
        if not slices:
            return {}
        room_for_frames = (HEADER + PADDING) * max(1, self._deepest_column())
        uses = self._uses_within_lanes()
        tops: dict[str, int] = {}
        lane_top = 0
        for lane in sorted(slices):
            own = _side_by_side(list(slices[lane].values()), uses.get(lane, set()), boxes)
            tops.update({name: lane_top + top for name, top in own.items()})
            bottom = max(tops[name] + boxes[name].h for name in own)
            lane_top = rounded_up(bottom) + room_for_frames + _BETWEEN_LANES
        return tops

    def _uses_within_lanes(self) -> dict[int, set[Ends]]:
        """The dependencies among the members that `tops` is about, by lane."""
        outermost: dict[str | None, str] = {}
        for name in (*self._figure.containers, *self._figure.leaves):
            parent = self._figure.nodes[name].parent
            if name not in self.columns:
                outermost[name] = outermost.get(parent, name)
        uses: dict[int, set[Ends]] = {}
        for source, target, _, is_directed in self._figure.edges:
            if is_directed and source in outermost and self._spans[source] == self._spans[target]:
                ends = Ends(outermost[source], outermost[target])
                uses.setdefault(self._spans[source].first, set()).add(ends)
        return uses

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


def _side_by_side(
    slices: list[list[str]], uses: set[Ends], boxes: Mapping[str, Box]
) -> dict[str, int]:
    """The y of each member within its lane. A slice is what one column has in that lane.

    One that another uses starts lower, so that the arrow leads down, but only by a row or two.
    """
    members = {min(names): names for names in slices}
    slice_of = {name: key for key, names in members.items() for name in names}
    weights = Counter((slice_of[source], slice_of[target]) for source, target in uses)
    users: dict[str, list[str]] = {}
    for source, target in uses:
        users.setdefault(target, []).append(source)
    tops: dict[str, int] = {}
    for key in dependents_first(sorted(members), weights):
        least = -min(boxes[name].y for name in members[key])
        shift = least
        for name in members[key]:
            for user in filter(tops.__contains__, users.get(name, ())):
                below = rounded_up(tops[user] + boxes[user].h) + ROW_GAP
                shift = max(shift, below - boxes[name].y)
        shift = min(shift, least + _LOWEST_START)
        tops.update({name: boxes[name].y + shift for name in members[key]})
    return tops
