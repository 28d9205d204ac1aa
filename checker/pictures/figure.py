"""A figure: all of a diagram that can be seen, in one spelling. Nodes go by their ids."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from archline.checker.model.place import Ends
from archline.checker.pictures.geometry import Box, Point, Size


class Node(NamedTuple):
    id: str
    label: str
    kind: str | None = None
    parent: str | None = None
    is_container: bool = False  # even if it has no members
    is_declared: bool = True
    has_record: bool = True  # a name that is only used has none, so no position can be stored
    is_pinned: bool = False  # itself, or through a container
    lane: str | None = None  # its own, or else its container's
    region: str | None = None  # the same; by name, and not by where it lies
    position: Point | None = None  # of its top left corner, as stored
    width: int | None = None  # as stored
    height: int | None = None
    is_outside: bool = False  # it stands for outside packages alone


class Edge(NamedTuple):
    source: str
    target: str
    label: str = ""
    is_directed: bool = True

    @property
    def ends(self) -> Ends:
        return Ends(self.source, self.target)


class Area(NamedTuple):
    """A lane or a region. Without a stored `box`, it is drawn round its nodes."""

    name: str
    label: str
    box: Box | None = None


class Note(NamedTuple):
    """An entry of `labels`, which is bare text, or of `panels`, which is a card."""

    name: str
    is_panel: bool
    title: str
    text: str
    nodes: tuple[str, ...] = ()  # those that it is about
    position: Point | None = None
    size: Size | None = None


class Figure:
    """`kinds` has the label of each kind, in the order of the legend."""

    def __init__(
        self,
        nodes: Iterable[Node],
        edges: Iterable[Edge],
        *,
        title: str = "",
        kinds: Mapping[str, str] | None = None,
        lanes: Sequence[Area] = (),
        regions: Sequence[Area] = (),
        notes: Sequence[Note] = (),
    ) -> None:
        self.nodes = {node.id: node for node in nodes}
        self.edges = list(edges)
        self.title = title
        self.kinds = kinds or {}
        self.lanes = lanes
        self.regions = regions
        self.notes = notes
        # The direct members of each container that has any, sorted. None is the top level.
        self.members: dict[str | None, list[str]] = {None: []}
        for name in sorted(self.nodes):
            self.members.setdefault(self.nodes[name].parent, []).append(name)
        # The containers that have members, each before those inside it.
        self.containers = [name for name in self.members[None] if name in self.members]
        for container in self.containers:  # which grows on the way
            self.containers += [name for name in self.members[container] if name in self.members]
        self.leaves = [name for name in sorted(self.nodes) if name not in self.members]

    def with_parts(self, nodes: Iterable[Node], edges: Iterable[Edge]) -> "Figure":
        """The same figure with other nodes and edges."""
        return Figure(
            nodes,
            edges,
            title=self.title,
            kinds=self.kinds,
            lanes=self.lanes,
            regions=self.regions,
            notes=self.notes,
        )

    def lineage(self, name: str) -> list[str]:
        """The node, and then each container around it."""
        names = [name]
        parent = self.nodes[name].parent
        while parent is not None:
            names.append(parent)
            parent = self.nodes[parent].parent
        return names

    def inside(self, container: str) -> list[str]:
        """Everything in the container, at any depth."""
        names = list(self.members.get(container, ()))
        for name in names:  # which grows on the way
            names += self.members.get(name, ())
        return names
