"""What depends on some nodes of a diagram, and by which chains."""

from collections import deque
from collections.abc import Collection, Iterator
from itertools import islice

from archline.checker.model.graph import Pair
from archline.checker.project.checked_diagram import CheckedDiagram

_LONGEST_CHAIN_IN_WORDS = 12


class Dependent:
    """A node, with its next step on a shortest chain to a touched node.

    The chains share their steps, since those of a long cycle would take the square of its length.
    """

    def __init__(self, id: str, next_step: "Dependent | None" = None) -> None:
        self.id = id
        self._next_step = next_step
        self._touched_id: str = id
        self._length: int = 1
        if next_step is not None:
            self._touched_id = next_step._touched_id
            self._length = next_step._length + 1

    def chain(self) -> Iterator[str]:
        """The ids from this node to the touched one."""
        step: Dependent | None = self
        while step is not None:
            yield step.id
            step = step._next_step

    def in_words(self, arrow: str = " -> ") -> str:
        """The chain, with a count in place of the middle of a long one."""
        if self._length <= _LONGEST_CHAIN_IN_WORDS:
            return arrow.join(self.chain())
        start = list(islice(self.chain(), _LONGEST_CHAIN_IN_WORDS - 2))
        left_out = self._length - len(start) - 1
        return arrow.join([*start, f"({left_out:,} more)", self._touched_id])


class Dependents:
    """By the drawn edges and the imports of one diagram."""

    def __init__(self, checked: CheckedDiagram) -> None:
        self._graph = checked.graph
        self._users: dict[int, list[int]] = {}
        for source, target in sorted(dependencies_in(checked, with_plain_links=False)):
            self._users.setdefault(target, []).append(source)

    def of(self, touched: Collection[int]) -> Iterator[Dependent]:
        """Everything that depends on a touched node, the nearest first."""
        ids = self._graph.ids
        reached = {node: Dependent(ids[node]) for node in sorted(touched)}
        ahead = deque(reached)
        asked: set[int] = set()
        while ahead:
            node = ahead.popleft()
            for user in self._users_of(node, asked):
                if user not in reached:
                    reached[user] = Dependent(ids[user], reached[node])
                    ahead.append(user)
                    yield reached[user]

    def _users_of(self, node: int, asked: set[int]) -> Iterator[int]:
        """Those of the node and of its containers, as far up as the first that is `asked` already.

        An edge to a container is a dependency on each of its members.
        """
        target: int | None = node
        while target is not None and target not in asked:
            asked.add(target)
            yield from self._users.get(target, ())
            target = self._graph.parents.get(target)


def dependencies_in(checked: CheckedDiagram, *, with_plain_links: bool) -> set[Pair]:
    """The pairs of nodes that are drawn or imported."""
    pairs = set()
    for edge, pair in enumerate(checked.graph.pairs()):
        if with_plain_links or edge not in checked.graph.plain_links:
            pairs.add(pair)
    if checked.imports is not None:
        pairs.update(checked.imports.reconciliation.all_imports)
    return pairs
