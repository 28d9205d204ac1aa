"""What is in the way of a node, wherever it might go."""

from archline.checker.pictures.frames import HEADER, PADDING
from archline.checker.pictures.geometry import GRID, Box
from archline.checker.pictures.layout.placing.box_index import Thing
from archline.checker.pictures.layout.placing.demands import Demands
from archline.checker.pictures.layout.placing.ground import FAR, Ground
from archline.checker.pictures.layout.placing.homes import Home, shared_area

_LEVELS = 6  # of frames that are kept off others; each one makes every try slower
# What the frame of each kind of holder may not grow over.
_FOREIGN_TO = {
    "container": ("leaf", "container", "note"),
    "region": ("leaf", "region"),
    "lane": ("leaf", "lane"),
}


class Obstacles:
    def __init__(self, ground: Ground, name: str, home: Home) -> None:
        self._ground = ground
        self._name = name
        self._own = set(ground.holders(name))
        self._rivals = set()  # a node that came to lie in one of these would change its home
        for area, box in ground.stored_areas.items():
            own_box = home.lane if area.kind == "lane" else home.region
            if own_box and shared_area(own_box, box) == own_box:  # it, or one around it
                self._own.add(area)
            elif own_box:
                self._rivals.add(area)

    def at(self, box: Box, demands: Demands) -> Box | None:
        """Some area that the box would have to get out of, or None if it may lie there."""
        index = self._ground.index
        for thing in index.overlapping(box.grown(demands.gap), but=self._own):
            if self._keeps_out_of(thing, demands):
                return index.boxes[thing].grown(demands.gap)
        depth = 0
        for holder, contents in self._ground.grown_contents(self._name, box, _LEVELS).items():
            if holder.kind == "container":
                depth += 1
                is_kept_apart = demands.keeps_containers_apart
            else:
                is_kept_apart = demands.keeps_areas_apart
            if is_kept_apart:
                obstacle = self._of_frame(holder, self._ground.frame(holder, contents), depth)
                if obstacle:
                    return obstacle if obstacle.overlaps(box) else box
        return None

    def _keeps_out_of(self, thing: Thing, demands: Demands) -> bool:
        if thing.kind == "container":
            return demands.keeps_out_of_containers
        if thing.kind in ("lane", "region"):
            return demands.keeps_areas_apart or thing in self._rivals
        return True

    def _of_frame(self, holder: Thing, frame: Box, depth: int) -> Box | None:
        """Where the node may not go, because the holder's frame would grow over something."""
        index = self._ground.index
        before = index.boxes.get(holder)
        near: list[Thing] = []
        for strip in _gained(frame, before):
            near += index.overlapping(strip.grown(GRID), but=self._own)
        for thing in near:
            if thing.kind not in _FOREIGN_TO[holder.kind]:
                continue
            other = index.boxes[thing]
            if before is None or not before.overlaps(other.grown(GRID)):
                other = other.grown(GRID)
            if frame.overlaps(other) and not (before and before.overlaps(other)):
                return _shadow(other, before, max(depth, 1))
        return None


def _gained(frame: Box, before: Box | None) -> list[Box]:
    """The parts of a frame that are new."""
    if before is None:
        return [frame]
    strips = [
        frame._replace(w=before.x - frame.x),
        frame._replace(h=before.y - frame.y),
        frame._replace(x=before.right, w=frame.right - before.right),
        frame._replace(y=before.bottom, h=frame.bottom - before.bottom),
    ]
    return [strip for strip in strips if strip.w > 0 and strip.h > 0]


def _shadow(other: Box, frame: Box | None, depth: int) -> Box:
    """The other box with room for that many frames, and all that lies behind it from the frame."""
    left = other.x - depth * PADDING
    right = other.right + depth * PADDING
    top = other.y - depth * PADDING
    bottom = other.bottom + depth * HEADER
    if frame:
        if other.x < frame.right:
            left = -FAR
        if other.right > frame.x:
            right = FAR
        if other.y < frame.bottom:
            top = -FAR
        if other.bottom > frame.y:
            bottom = FAR
    return Box(left, top, right - left, bottom - top)
