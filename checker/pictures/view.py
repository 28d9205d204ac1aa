"""How much of a figure is on show: which containers are closed, and which node is in focus."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.model.place import Ends
from archline.checker.pictures.figure import Edge, Figure

EdgeMode = Literal["auto", "all", "overview"]


class View(NamedTuple):
    closed: Collection[str] = frozenset()
    edges: EdgeMode = "auto"
    focus: str | None = None
    depth: int | None = None  # in steps from the focus, or else in levels of containers

    @property
    def is_excerpt(self) -> bool:
        """Whether what is left is moved together. Closing a container by name moves nothing."""
        return self.focus is not None or self.depth is not None


class Shown(NamedTuple):
    """The figure on show, in which a closed container is a leaf."""

    figure: Figure
    edge_numbers: list[int]  # those of its edges, in the whole figure
    nodes_inside: Mapping[str, list[str]]  # of each closed container
    edges_inside: Mapping[str, list[int]]


def shown_of(whole: Figure, view: View) -> Shown:
    edges: Iterable[int] = range(len(whole.edges))
    wanted: Collection[str] = whole.nodes
    closed = set(view.closed)
    if view.focus is not None:
        edges = _edges_near(whole, view.focus, 1 if view.depth is None else view.depth)
        wanted = _nodes_for(whole, view.focus, edges)
        closed.update(name for name in whole.containers if wanted.isdisjoint(whole.members[name]))
    elif view.depth is not None:
        closed.update(name for name in whole.containers if len(whole.lineage(name)) == view.depth)
    return _folded(whole, wanted, edges, closed.intersection(whole.containers))


def _folded(
    whole: Figure, wanted: Collection[str], edges: Iterable[int], closed: set[str]
) -> Shown:
    shown_as = {name: name for name in whole.nodes}
    nodes_inside = {}
    for container in whole.containers:
        if container in closed and shown_as[container] == container:
            nodes_inside[container] = whole.inside(container)
            shown_as.update(dict.fromkeys(nodes_inside[container], container))
    nodes = [
        node for name, node in whole.nodes.items() if name in wanted and shown_as[name] == name
    ]
    kept = {}
    edges_inside: dict[str, list[int]] = {}
    for number in edges:
        edge = whole.edges[number]
        source = shown_as[edge.source]
        target = shown_as[edge.target]
        if (source, target) == (edge.source, edge.target):
            kept[number] = edge
        elif source == target:
            edges_inside.setdefault(source, []).append(number)
        else:
            kept[number] = Edge(source, target, "", edge.is_directed)
    return Shown(whole.with_parts(nodes, kept.values()), list(kept), nodes_inside, edges_inside)


def _edges_near(whole: Figure, focus: str, steps: int) -> list[int]:
    """Those by which the focus uses something, or is used, in that many steps."""
    if focus not in whole.nodes:
        guess = did_you_mean(focus, sorted(whole.nodes))
        raise ArchlineError(f"there is no node {quote(focus)}; {guess}")
    own = {focus, *whole.inside(focus)}
    near = {number for number, edge in enumerate(whole.edges) if own.issuperset(edge.ends)}
    forwards = [edge.ends for edge in whole.edges]
    backwards = [Ends(edge.target, edge.source) for edge in whole.edges]
    near |= _edges_onward(whole, focus, steps, forwards)
    near |= _edges_onward(whole, focus, steps, backwards)
    return sorted(near)


def _edges_onward(whole: Figure, start: str, steps: int, edges: list[Ends]) -> set[int]:
    leaving: dict[str, list[int]] = {}
    for number, ends in enumerate(edges):
        leaving.setdefault(ends.source, []).append(number)
    followed = set()
    seen = {start}
    newest = {start}
    for _ in range(steps):
        # An edge of a container is one of each member too, and the other way round.
        sources: set[str] = set()
        for name in newest:
            sources.update(whole.lineage(name), whole.inside(name))
        onward = [number for source in sources for number in leaving.pop(source, ())]
        followed.update(onward)
        newest = {edges[number].target for number in onward} - seen
        if not newest:
            break
        seen |= newest
    return followed


def _nodes_for(whole: Figure, focus: str, edges: Iterable[int]) -> set[str]:
    """The focus with its members, the ends of the edges, and the containers around those."""
    names = {focus, *whole.inside(focus)}
    for number in edges:
        names.update(whole.edges[number].ends)
    return {each for name in names for each in whole.lineage(name)}
