"""Which arrows are drawn for a figure's edges.

A small figure has one for each edge. The overview of a dense one joins only the members of one
container, and leaves out what a longer path implies.
"""

from collections.abc import Collection
from typing import NamedTuple

from archline.canonical.base.wording import plural
from archline.checker.model.place import Ends
from archline.checker.pictures.figure import Figure
from archline.checker.pictures.siblings import siblings_by_container

_FEW_UPWARD = 6  # arrows among the members of one container


class Choice(NamedTuple):
    """Edges go by their numbers in the figure."""

    arrows: dict[Ends, list[int]]
    upward: set[int]  # the edges that point against the order of the rest
    is_overview: bool = False
    implied: int = 0  # how many edges are hidden because a longer path implies them
    hidden_upward: int = 0

    @property
    def hidden(self) -> int:
        return self.implied + self.hidden_upward

    def caption(self) -> str:
        if not self.is_overview:
            return ""
        drawn = sum(map(len, self.arrows.values()))
        arrows = plural(len(self.arrows), "arrow")
        words = f"Overview: {arrows} for {drawn:,} of {plural(drawn + self.hidden, 'edge')}."
        hidden = f"{plural(self.hidden, 'edge')} hidden"
        if self.implied and self.hidden_upward:
            implied = f"{self.implied:,} implied by other arrows"
            return (
                f"{words} {hidden}: {implied}, {self.hidden_upward:,} pointing back up in cycles."
            )
        if self.implied:
            return f"{words} {hidden}, implied by other arrows."
        if self.hidden_upward:
            return f"{words} {hidden}, pointing back up in cycles."
        return words


def every_edge(figure: Figure) -> Choice:
    """Parallel edges share an arrow."""
    arrows: dict[Ends, list[int]] = {}
    for number, edge in enumerate(figure.edges):
        arrows.setdefault(edge.ends, []).append(number)
    upward = set()
    for siblings in siblings_by_container(figure).values():
        for ends in siblings.upward:
            upward.update(siblings.dependencies[ends])
    return Choice(arrows, upward)


def overview(
    figure: Figure,
    standing_out: Collection[int],
    left_aside: Collection[int],
    *,
    hides: bool = True,
) -> Choice:
    """The edges in `standing_out` are drawn as they are. Those `left_aside` imply no others.

    Unless it `hides`, it only lifts edges to containers.
    """
    arrows: dict[Ends, list[int]] = {}
    for number in standing_out:
        arrows.setdefault(figure.edges[number].ends, []).append(number)
    counted = [number for number in range(len(figure.edges)) if number not in left_aside]
    basis = figure.with_parts(figure.nodes.values(), map(figure.edges.__getitem__, counted))
    upward: set[int] = set()
    for siblings in siblings_by_container(basis).values():
        downward = siblings.backbone if hides else siblings.downward
        drawn = [(ends, siblings.dependencies[ends]) for ends in downward]
        drawn += siblings.plain_links.items()
        for ends in siblings.upward:
            upward.update(counted[edge] for edge in siblings.dependencies[ends])
            if len(siblings.upward) <= _FEW_UPWARD or not hides:
                drawn.append((ends, siblings.dependencies[ends]))
        for ends, edges in drawn:
            others = [counted[edge] for edge in edges if counted[edge] not in standing_out]
            if others:
                arrows.setdefault(ends, []).extend(others)
    hidden = set(range(len(figure.edges))).difference(*arrows.values())
    return Choice(arrows, upward, True, len(hidden - upward), len(hidden & upward))
