"""The members of each container as a graph of their own, with every edge lifted to two of them."""

from archline.canonical.base.cached import cached_property
from archline.checker.model.place import Ends
from archline.checker.pictures.figure import Figure
from archline.checker.pictures.ordering import dependents_first

_FEW_EDGES = 30
_MANY_EDGES = 200
_MOST_EDGES_A_NODE = 2


class Siblings:
    """The direct members of one container, or the nodes at the top.

    `dependencies` and `plain_links` have the numbers of the edges that join each two of them, or
    anything inside the two.
    """

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.dependencies: dict[Ends, list[int]] = {}
        self.plain_links: dict[Ends, list[int]] = {}

    @cached_property
    def order(self) -> list[str]:
        """From the top down. It depends on the structure alone, and not on the file's order."""
        weights = {
            (source, target): len(edges) for (source, target), edges in self.dependencies.items()
        }
        return dependents_first(self.names, weights)

    @cached_property
    def upward(self) -> list[Ends]:
        """The dependencies against that order. Without them there is no cycle."""
        rank = self._rank
        return sorted(ends for ends in self.dependencies if rank[ends.source] > rank[ends.target])

    @cached_property
    def downward(self) -> list[Ends]:
        rank = self._rank
        return sorted(ends for ends in self.dependencies if rank[ends.source] < rank[ends.target])

    @cached_property
    def backbone(self) -> list[Ends]:
        """The downward dependencies that no longer path implies."""
        rank = self._rank
        targets: dict[str, list[str]] = {}
        for source, target in self.downward:
            targets.setdefault(source, []).append(target)
        reach: dict[str, int] = {}  # all that a node leads to, with one bit for each
        kept = []
        for source in reversed(self.order):
            reached = 0
            for target in sorted(targets.get(source, ()), key=rank.__getitem__):
                bit = 1 << rank[target]
                if not reached & bit:
                    kept.append(Ends(source, target))
                    reached |= bit | reach[target]
            reach[source] = reached
        return sorted(kept)

    @cached_property
    def _rank(self) -> dict[str, int]:
        return {name: rank for rank, name in enumerate(self.order)}


def siblings_by_container(figure: Figure) -> dict[str | None, Siblings]:
    """None is the top level. An edge to a node's own container, or to itself, is in none."""
    groups = {container: Siblings(names) for container, names in figure.members.items()}
    from_the_top = {name: figure.lineage(name)[::-1] for name in figure.nodes}
    for number, edge in enumerate(figure.edges):
        for source, target in zip(
            from_the_top[edge.source], from_the_top[edge.target], strict=False
        ):
            if source != target:
                group = groups[figure.nodes[source].parent]
                joined = group.dependencies if edge.is_directed else group.plain_links
                joined.setdefault(Ends(source, target), []).append(number)
                break
    return groups


def is_dense(figure: Figure) -> bool:
    """Whether it has too many edges to read, so that it is laid out and shown as an overview."""
    pairs = len({edge.ends for edge in figure.edges if edge.source != edge.target})
    if pairs > _MANY_EDGES:
        return True
    return pairs > _FEW_EDGES and pairs > _MOST_EDGES_A_NODE * len(figure.leaves)
