"""Levels: each diagram that names a parent, compared with it. The two share a node by its id."""

from collections.abc import Callable, Iterator, Sequence

from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import NoSuchDiagram
from archline.checker.model.graph import Graph
from archline.checker.model.place import Ends
from archline.checker.model.tangles import marks_reached


class Refinement:
    """How a child's edges compare with its parent's."""

    def __init__(self, parent: Diagram, child: Diagram) -> None:
        self.parent = parent
        self.child = child
        comparable = _edges_between_nodes_of(parent.graph, child.graph)
        # Child edges between two of the parent's nodes, which the parent does not draw.
        self.invented = _not_drawn_by(parent.graph, child.graph, comparable)
        self.inherited_count = len(comparable) - len(self.invented)
        self.new_count = len(child.graph.edges) - len(comparable)  # the parent lacks an end

        # Parent edges between two of the child's nodes, which the child replaces with a path...
        self.expanded: list[int] = []
        # ...or does not show at all.
        self.missing: list[int] = []
        expected = _edges_between_nodes_of(child.graph, parent.graph)
        undrawn = _not_drawn_by(child.graph, parent.graph, expected)
        ways = [way for edge in undrawn for way in _ways(parent.graph, edge)]
        paths = _with_a_path(child.graph, ways)
        for edge in undrawn:
            if not paths.isdisjoint(_ways(parent.graph, edge)):
                self.expanded.append(edge)
            else:
                self.missing.append(edge)


class UnknownParent:
    """`why` is worded to follow the parent's name."""

    def __init__(self, child: Diagram, name: str, why: str) -> None:
        self.child = child
        self.name = name
        self.why = why


class Levels:
    """`parent_name` gives the name of a diagram's parent, if any, and `pick` finds that diagram."""

    def __init__(
        self,
        children: Sequence[Diagram],
        parent_name: Callable[[Diagram], str | None],
        pick: Callable[[str], Diagram],
    ) -> None:
        self._children = children
        self._parent_name = parent_name
        self._pick = pick
        self.refinements: list[Refinement] = []
        self.unknown_parents: list[UnknownParent] = []
        for child in children:
            name = parent_name(child)
            if name is None:
                continue
            try:
                parent = pick(name)
            except NoSuchDiagram as why:
                self.unknown_parents.append(UnknownParent(child, name, str(why)))
                continue
            if parent is not child:
                self.refinements.append(Refinement(parent, child))

    def loops(self) -> Iterator[list[Diagram]]:
        """Each loop of parents, once: a diagram, its parent, and so on."""
        seen: set[str] = set()
        for child in self._children:
            chain: list[Diagram] = []
            diagram: Diagram | None = child
            while diagram is not None and diagram.name not in seen:
                seen.add(diagram.name)
                chain.append(diagram)
                diagram = self._parent_of(diagram)
            names = [each.name for each in chain]
            if diagram is not None and diagram.name in names:
                yield chain[names.index(diagram.name) :]

    def _parent_of(self, child: Diagram) -> Diagram | None:
        name = self._parent_name(child)
        if name is None:
            return None
        try:
            return self._pick(name)
        except NoSuchDiagram:
            return None


def _edges_between_nodes_of(other: Graph, graph: Graph) -> list[int]:
    """The edges of `graph` whose two ends `other` has too."""
    edges = []
    for edge in range(len(graph.edges)):
        ends = graph.ends(edge)
        if ends.source in other.index and ends.target in other.index:
            edges.append(edge)
    return edges


def _not_drawn_by(other: Graph, graph: Graph, edges: list[int]) -> list[int]:
    """Those `edges` of `graph` that `other` does not draw."""
    drawn: set[Ends] = set()
    for edge in range(len(other.edges)):
        drawn.update(_ways(other, edge))
    return [edge for edge in edges if drawn.isdisjoint(_ways(graph, edge))]


def _ways(graph: Graph, edge: int) -> list[Ends]:
    """The edge's ends. A plain link joins them whichever way round it is written."""
    ends = graph.ends(edge)
    if edge in graph.plain_links:
        return [ends, Ends(ends.target, ends.source)]
    return [ends]


def _with_a_path(graph: Graph, ways: list[Ends]) -> set[Ends]:
    """Those of the ways along which some path leads. One pass over the graph finds them all.

    A child often opens a node up into a container, whose members then carry its edges.
    """
    if not ways:
        return set()
    bit_of: dict[str, int] = {}
    for way in ways:
        bit_of.setdefault(way.target, 1 << len(bit_of))
    members = [node for node in graph.with_members(graph.containers) if node in graph.parents]
    goals = [bit_of.get(name, 0) for name in graph.ids]
    for member in members:
        goals[member] |= goals[graph.parents[member]]
    reached = marks_reached(graph.successors, goals)
    for member in reversed(members):
        reached[graph.parents[member]] |= reached[member]
    return {way for way in ways if reached[graph.index[way.source]] & bit_of[way.target]}
