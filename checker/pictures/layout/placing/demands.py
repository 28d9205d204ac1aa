"""What is asked of a spot for a node, and what is given up first if there is none."""

from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.pictures.geometry import GRID, Box
from archline.checker.pictures.layout.placing.homes import Home, shared_area

_GOOD_GAP = 30


class Demands(NamedTuple):
    """Whatever they are, the spot is on no box and no note."""

    gap: int = GRID
    within: Box | None = None
    keeps_containers_apart: bool = True  # its containers' frames grow over nothing
    keeps_areas_apart: bool = True  # nor do its lane and region, and it lies in no other
    keeps_out_of_containers: bool = True


LEAST_DEMANDS = Demands(keeps_containers_apart=False, keeps_areas_apart=False)


def demands_in(home: Home, preferred: Box | None, *, is_crowded: bool = False) -> Iterator[Demands]:
    """From the most that could be wished for to the least that will do."""
    if not is_crowded:
        if preferred and home.room:
            preferred = shared_area(preferred, home.room)
        if preferred:
            yield Demands(_GOOD_GAP, preferred)
        yield Demands(_GOOD_GAP, home.room)
    yield Demands(within=home.inside)
    yield Demands(within=home.inside, keeps_containers_apart=False)
    yield Demands(within=home.inside, keeps_areas_apart=False)
    yield LEAST_DEMANDS._replace(within=home.inside)
    if home.box:
        yield LEAST_DEMANDS._replace(within=home.inside, keeps_out_of_containers=False)
