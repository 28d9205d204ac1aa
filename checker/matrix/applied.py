"""A matrix applied to the nodes of one diagram: all its constraints together."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, permutations
from typing import TypeVar

from archline.checker.matrix.constraint import Constraint, PairConstraint
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.model import SECTIONS, Entry, Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.model.findings import Finding
from archline.checker.model.graph import Pair

SomeConstraint = TypeVar("SomeConstraint", bound=Constraint)


class AppliedMatrix:
    def __init__(
        self, matrix: Matrix, nodes: NodeFinder, kinds: Iterable[type[Constraint]]
    ) -> None:
        self.matrix = matrix
        self._graph = nodes.graph
        self._constraints = [kind(matrix, nodes) for kind in kinds]
        self._pair_constraints = [c for c in self._constraints if isinstance(c, PairConstraint)]

    def constraint(self, kind: type[SomeConstraint]) -> SomeConstraint:
        [found] = [each for each in self._constraints if isinstance(each, kind)]
        return found

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        for constraint in self._constraints:
            if constraint.judges_imports or not dependencies.are_imports:
                yield from constraint.check(dependencies)

    def permits(self, source: int, target: int) -> bool:
        """Whether one node may depend directly on the other."""
        return not any(each.forbids(source, target) for each in self._pair_constraints)

    def newly_permitted_pair(self, old: "AppliedMatrix", old_nodes: set[int]) -> Pair | None:
        """A pair of nodes that `old` forbids and this permits: a drawn one, if there is one.

        Both are applied to the same diagram. `old_nodes` are those that it had before the change.
        """
        samples = self._samples(old, old_nodes)
        for pair in chain(self._graph.pairs(), permutations(samples, 2)):
            if old.permits(*pair) or not self.permits(*pair):
                continue
            # Under a default of deny, a new node cannot be drawn without a rule that allows it.
            has_new_node = not old_nodes.issuperset(pair)
            if not (has_new_node and old._lacks_permission(*pair)):
                return pair
        return None

    def weakened_entries(self, old: "AppliedMatrix") -> list[Entry]:
        """The entries of `old` that some constraint no longer upholds, in their order."""
        weakened: set[Entry] = set()
        for constraint, old_constraint in zip(self._constraints, old._constraints, strict=True):
            weakened.update(constraint.weaker_than(old_constraint))
        entries = chain.from_iterable(old.matrix.sections[section] for section in SECTIONS)
        return [entry for entry in entries if entry in weakened]

    def _lacks_permission(self, source: int, target: int) -> bool:
        return any(each.lacks_permission(source, target) for each in self._pair_constraints)

    def _samples(self, old: "AppliedMatrix", nodes: set[int]) -> list[int]:
        """Two nodes of each class. Nodes that both matrices treat alike are interchangeable."""
        constraints = old._pair_constraints + self._pair_constraints
        classes: dict[Hashable, list[int]] = {}
        for node in sorted(nodes):
            key = tuple([constraint.class_of(node) for constraint in constraints])
            classes.setdefault(key, []).append(node)
        samples = []
        for alike in classes.values():
            samples += alike[:2]
        return samples
