"""Arrows that mind no box, to stand in on the page while very many are being routed."""

from collections.abc import Mapping, Sequence

from archline.checker.model.place import Ends
from archline.checker.pictures.geometry import Box
from archline.checker.pictures.routing.curves import Route, rounded
from archline.checker.pictures.routing.ports import middle_port
from archline.checker.pictures.routing.sides import facing_sides


def sketches(arrows: Sequence[Ends], boxes: Mapping[str, Box]) -> dict[Ends, Route]:
    routes = {}
    for ends in arrows:
        source = boxes[ends.source]
        target = boxes[ends.target]
        leaving, entering = facing_sides(source, target, sideways=False)
        routes[ends] = rounded(middle_port(source, leaving), [], middle_port(target, entering), 0)
    return routes
