"""Which subgraph each node is in: the first one to end among those that mention it."""

from collections import Counter
from typing import NamedTuple

from archline.checker.model.place import Place


class OpenSubgraph(NamedTuple):
    id: str | None
    place: Place
    members: list[str]


class Subgraphs:
    """Follows a flowchart's `subgraph` and `end` statements, and fills in `parents`."""

    def __init__(self) -> None:
        self.open: list[OpenSubgraph] = []  # the innermost is last
        self.parents: dict[str, str] = {}
        self._times_open: Counter[str | None] = Counter()
        # From a node to some subgraph around it, so that deep nesting is not walked many times.
        self._ancestors: dict[str, str] = {}

    def begin(self, id: str | None, place: Place) -> None:
        members: list[str] = []
        if id is None and self.open:
            # A subgraph with no name is no node, so its members fall to the one around it.
            members = self.open[-1].members
        self.open.append(OpenSubgraph(id, place, members))
        self._times_open[id] += 1

    def mention(self, id: str) -> None:
        """Note that the innermost subgraph names a node. One that is open is not its member."""
        if self.open and self._times_open[id] == 0:
            self.open[-1].members.append(id)

    def end(self) -> None:
        subgraph = self.open.pop()
        self._times_open[subgraph.id] -= 1
        if subgraph.id is None:
            return
        outermost = self._outermost(subgraph.id)  # which cannot also be inside
        for member in subgraph.members:
            if member not in self.parents and member != outermost:
                self.parents[member] = subgraph.id
                self._ancestors[member] = outermost
        self.mention(subgraph.id)

    def _outermost(self, id: str) -> str:
        """The subgraph around the node that is in no other, or else the node itself."""
        passed = []
        while id in self._ancestors:
            passed.append(id)
            id = self._ancestors[id]
        for inner in passed:
            self._ancestors[inner] = id
        return id
