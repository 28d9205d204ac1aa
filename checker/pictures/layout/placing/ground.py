"""The ground: all that has a place so far, with the frames round it."""

from collections.abc import Mapping

from archline.checker.pictures.figure import Figure
from archline.checker.pictures.frames import frame_round, lane_boxes, stored_note_boxes, with_frames
from archline.checker.pictures.geometry import Box, around
from archline.checker.pictures.layout.placing.box_index import BoxIndex, Thing
from archline.checker.pictures.layout.regrouping import shared_by_members

FAR = 10**9  # past any position


class Ground:
    """A *holder* is a container, lane or region whose frame follows from what is in it."""

    def __init__(self, figure: Figure, leaf_boxes: Mapping[str, Box]) -> None:
        self.figure = figure
        self.index = BoxIndex()
        self.contents: dict[Thing, Box] = {}  # the bounds of what each holder has in it
        self.stored_areas: dict[Thing, Box] = {}
        self._titles = {self.thing(name): figure.nodes[name].label for name in figure.containers}
        self._areas_of: dict[str, list[Thing]] = {}
        self._read_areas()
        boxes = with_frames(figure, leaf_boxes)
        self.lanes_are_rows = _are_rows(figure, boxes)
        for name, box in boxes.items():
            self.index.put(self.thing(name), box)
            for holder in self._direct_holders(name):
                self.contents[holder] = around([self.contents.get(holder, box), box])
        for holder, contents in self.contents.items():
            self.index.put(holder, self.frame(holder, contents))
        for area, box in self.stored_areas.items():
            self.index.put(area, box)
        for number, box in stored_note_boxes(figure).items():
            self.index.put(Thing("note", str(number)), box)

    def thing(self, name: str) -> Thing:
        if name in self.figure.members:
            return Thing("container", name)
        return Thing("leaf", name)

    def box_of(self, name: str) -> Box | None:
        return self.index.boxes.get(self.thing(name))

    def holders(self, name: str) -> list[Thing]:
        """Its lane and its region, and then its containers from the inside out."""
        containers = map(self.thing, self.figure.lineage(name)[1:])
        return [*self._areas_of.get(name, ()), *containers]

    def put(self, name: str, boxes: Mapping[str, Box]) -> None:
        """Places a node. `boxes` has its box, and those of all that is inside it."""
        for inner, box in boxes.items():
            self.index.put(self.thing(inner), box)
        all_levels = len(self.figure.containers) + 1
        for holder, contents in self.grown_contents(name, boxes[name], all_levels).items():
            self.contents[holder] = contents
            self.index.put(holder, self.frame(holder, contents))

    def grown_contents(self, name: str, box: Box, levels: int) -> dict[Thing, Box]:
        """The `contents` that would change if the node lay there, for so many levels outwards."""
        grown: dict[Thing, Box] = {}
        for _ in range(levels):
            for holder in self._direct_holders(name):
                before = grown.get(holder) or self.contents.get(holder)
                after = around([before or box, box])
                if after != before:
                    grown[holder] = after
            parent = self.figure.nodes[name].parent
            if parent is None or self.thing(parent) not in grown:
                break
            name = parent
            box = self.frame(self.thing(parent), grown[self.thing(parent)])
        return grown

    def frame(self, holder: Thing, contents: Box) -> Box:
        frame = frame_round([contents], self._titles[holder])
        if holder.kind != "lane":
            return frame
        if self.lanes_are_rows:
            return frame._replace(x=-FAR, w=2 * FAR)
        return frame._replace(y=-FAR, h=2 * FAR)

    def _direct_holders(self, name: str) -> list[Thing]:
        holders = self._areas_of.get(name, [])
        parent = self.figure.nodes[name].parent
        if parent is None:
            return holders
        return [*holders, self.thing(parent)]

    def _read_areas(self) -> None:
        figure = self.figure
        areas = {Thing("lane", lane.name): lane for lane in figure.lanes}
        areas |= {Thing("region", region.name): region for region in figure.regions}
        for thing, area in areas.items():
            if area.box:
                self.stored_areas[thing] = area.box
            else:
                self._titles[thing] = area.label
        for kind in sorted({thing.kind for thing in areas}):
            of_leaves = {name: getattr(figure.nodes[name], kind) for name in figure.leaves}
            for name, area_name in shared_by_members(figure, of_leaves).items():
                if Thing(kind, area_name) in self._titles:
                    self._areas_of.setdefault(name, []).append(Thing(kind, area_name))


def _are_rows(figure: Figure, boxes: Mapping[str, Box]) -> bool:
    if not figure.lanes:
        return True
    bands = lane_boxes(figure, boxes)
    drawn = [bands[lane.name] for lane in figure.lanes if lane.name in bands and not lane.box]
    return len({(band.x, band.w) for band in drawn}) <= 1
