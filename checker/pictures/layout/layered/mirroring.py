"""Turning containers left to right. Each was laid out before its neighbours had their places."""

from collections.abc import Iterable, Mapping

from archline.checker.pictures.figure import Figure
from archline.checker.pictures.geometry import around, rounded_up
from archline.checker.pictures.layout.layered.level import Block


def mirror_where_better(
    figure: Figure, boxes: Block, crossings: Mapping[str | None, Iterable[tuple[str, str, bool]]]
) -> None:
    """Wherever that shortens the arrows that cross a container's frame. No frame changes."""
    for container in figure.containers:
        if container not in crossings:
            continue
        mirrored = _mirrored(figure, boxes, container)
        saved = 0
        for inner, outer, _ in crossings[container]:
            x = boxes[outer].centre[0]
            saved += (boxes[inner].centre[0] - x) ** 2 - (mirrored[inner].centre[0] - x) ** 2
        if saved > 0:
            boxes.update(mirrored)


def _mirrored(figure: Figure, boxes: Block, outermost: str) -> Block:
    mirrored = {outermost: boxes[outermost]}
    containers = [outermost]
    for container in containers:  # which grows on the way
        members = figure.members[container]
        bounds = around(boxes[name] for name in members)
        shift = mirrored[container].x - boxes[container].x
        for name in members:
            from_the_right = rounded_up(bounds.right) - rounded_up(boxes[name].right)
            mirrored[name] = boxes[name]._replace(x=bounds.x + shift + from_the_right)
        containers += [name for name in members if name in figure.members]
    return mirrored
