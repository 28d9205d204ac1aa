"""The layers and the lanes that each node reaches over."""

from collections.abc import Collection, Sequence

from archline.checker.pictures.figure import Figure
from archline.checker.pictures.layout.layered.level import Span

Layers = Sequence[Collection[str]]  # the ids in each, top first


def layer_spans(figure: Figure, layers: Layers) -> dict[str, Span]:
    """A node is in the first layer that names it, or else in its container's."""
    depths: dict[str, int] = {}
    for depth in reversed(range(len(layers))):
        depths.update(dict.fromkeys(layers[depth], depth))
    for container in figure.containers:
        if container in depths:
            for name in figure.members[container]:
                depths.setdefault(name, depths[container])
    return _with_containers(figure, depths)


def lane_spans(figure: Figure) -> dict[str, Span]:
    """Empty, unless some node is in a lane with no box. The rest then have a row to themselves."""
    numbers = {lane.name: number for number, lane in enumerate(figure.lanes) if not lane.box}
    lanes = {}
    for name in figure.leaves:
        lane = figure.nodes[name].lane
        if lane in numbers:
            lanes[name] = numbers[lane]
    if not lanes:
        return {}
    # They go on top if they mostly use those in lanes, as people and clients do.
    uses = sum((edge.target in lanes) - (edge.source in lanes) for edge in figure.edges)
    spare_row = -1 if uses > 0 else len(figure.lanes)
    return _with_containers(figure, {name: lanes.get(name, spare_row) for name in figure.leaves})


def _with_containers(figure: Figure, depths: dict[str, int]) -> dict[str, Span]:
    spans = {name: Span(depths[name], depths[name]) for name in figure.leaves if name in depths}
    for container in reversed(figure.containers):
        inner = [spans[name] for name in figure.members[container] if name in spans]
        if inner:
            first = min(span.first for span in inner)
            spans[container] = Span(first, max(span.last for span in inner))
    return spans
