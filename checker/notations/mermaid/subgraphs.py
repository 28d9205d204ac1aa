"""Which subgraph each node is in: the first one to end among those that mention it."""

from collections import Counter
from typing import NamedTuple

from archline.checker.model.place import Place


class Block(NamedTuple):
    id: str | None
    place: Place
    members: list[str]


class Subgraphs:
    def __init__(self) -> None:
        self.open: list[Block] = []
        self.parents: dict[str, str] = {}
        self._open_ids: Counter[str | None] = Counter()
        self._shortcuts: dict[str, str] = {}  # from a node to some subgraph around it

    def begin(self, id: str | None, place: Place) -> None:
        # A subgraph with no name is no node, so its members fall to the one around it.
        members = self.open[-1].members if id is None and self.open else []
        self.open.append(Block(id, place, members))
        self._open_ids[id] += 1

    def mention(self, id: str) -> None:
        if self.open and not self._open_ids[id]:
            self.open[-1].members.append(id)

    def end(self) -> None:
        id, _, members = self.open.pop()
        self._open_ids[id] -= 1
        if id is None:
            return
        outermost = self._outermost(id)  # which cannot also be inside
        for member in members:
            if member not in self.parents and member != outermost:
                self.parents[member] = id
                self._shortcuts[member] = outermost
        self.mention(id)

    def _outermost(self, id: str) -> str:
        passed = []
        while id in self._shortcuts:
            passed.append(id)
            id = self._shortcuts[id]
        self._shortcuts.update(dict.fromkeys(passed, id))
        return id
