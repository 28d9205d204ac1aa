"""Which arrows each level is laid out for. They are those that the picture will draw."""

from collections.abc import Mapping

from archline.checker.model.place import Ends
from archline.checker.pictures.figure import Edge, Figure
from archline.checker.pictures.geometry import Box, Size
from archline.checker.pictures.layout.layered.level import Exit, Link, middle_of
from archline.checker.pictures.siblings import siblings_by_container
from archline.checker.pictures.sizes import edge_label_face

# Following an arrow through every frame costs time for each, and shows only in a small picture.
_MOST_NODES_FOLLOWED = 300


class Linking:
    """`boxes` has each member relative to its container's frame, once that has been laid out."""

    def __init__(self, figure: Figure, boxes: Mapping[str, Box], *, is_overview: bool) -> None:
        self._figure = figure
        self._boxes = boxes
        self._is_overview = is_overview
        self._siblings = siblings_by_container(figure)
        self.follows_arrows = not is_overview and len(figure.nodes) <= _MOST_NODES_FOLLOWED
        # For each container, the edges that cross its frame: the inner end first.
        self.crossings: dict[str | None, set[tuple[str, str, bool]]] = {}
        if self.follows_arrows:
            self._find_crossings()

    def order(self, container: str | None) -> list[str]:
        return self._siblings[container].order

    def links(self, container: str | None, sizes: Mapping[str, Size]) -> list[Link]:
        """Between those of its members that have a size."""
        siblings = self._siblings[container]
        if self._is_overview:
            links = [Link(*ends) for ends in (*siblings.backbone, *sorted(siblings.plain_links))]
            return [link for link in links if link.source in sizes and link.target in sizes]
        found: set[Link] = set()
        for joined in (siblings.dependencies, siblings.plain_links):
            for ends, numbers in joined.items():
                if ends.source in sizes and ends.target in sizes:
                    edges = [self._figure.edges[number] for number in numbers]
                    found.update(self._link(ends, edge, sizes) for edge in edges)
        # Several edges between the same two boxes are drawn as one arrow. The widest label stays.
        arrows = {link._replace(label=(0, 0)): link for link in sorted(found)}
        return list(arrows.values())

    def exits(self, container: str | None, sizes: Mapping[str, Size]) -> list[Exit]:
        exits = []
        for inner, outer, is_above in sorted(self.crossings.get(container, ())):
            for member in self._figure.lineage(inner):
                if member in sizes:
                    port = self._port(inner, member, sizes)
                    exits.append(Exit(member, port, outer, is_above, *self._place_so_far(outer)))
        return exits

    def containers_inside_out(self) -> list[str]:
        """Each after those inside it, and after those above it, whose order it can then follow."""
        outside_in = []
        pending = list(self.order(None))
        while pending:
            name = pending.pop()
            if name in self._figure.members:
                outside_in.append(name)
                pending += self.order(name)
        return outside_in[::-1]

    def _place_so_far(self, name: str) -> tuple[str | None, int]:
        frame = None
        x = 0
        for each in self._figure.lineage(name):
            if each not in self._boxes:
                break
            x += self._boxes[each].x
            frame = self._figure.nodes[each].parent
        return frame, x

    def _link(self, ends: Ends, edge: Edge, sizes: Mapping[str, Size]) -> Link:
        label = (0, 0)
        if edge.label:
            label = edge_label_face(edge.label).size
        source_port = self._port(edge.source, ends.source, sizes)
        target_port = self._port(edge.target, ends.target, sizes)
        return Link(ends.source, ends.target, source_port, target_port, label)

    def _port(self, inner: str, member: str, sizes: Mapping[str, Size]) -> int:
        """How far right of the member's middle is that of a node inside it."""
        if inner == member or not self.follows_arrows:
            return 0
        lineage = self._figure.lineage(inner)
        left = sum(self._boxes[name].x for name in lineage[: lineage.index(member)])
        return left + middle_of(self._boxes[inner].w) - middle_of(sizes[member][0])

    def _find_crossings(self) -> None:
        for siblings in self._siblings.values():
            place = {name: number for number, name in enumerate(siblings.order)}
            for joined in (siblings.dependencies, siblings.plain_links):
                for ends, numbers in joined.items():
                    leads_down = place[ends.source] < place[ends.target]
                    for number in numbers:
                        source, target = self._figure.edges[number].ends
                        self._cross(ends.source, (source, target, not leads_down))
                        self._cross(ends.target, (target, source, leads_down))

    def _cross(self, outermost: str, crossing: tuple[str, str, bool]) -> None:
        lineage = self._figure.lineage(crossing[0])
        for container in lineage[1 : lineage.index(outermost) + 1]:
            self.crossings.setdefault(container, set()).add(crossing)
