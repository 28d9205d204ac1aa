"""A matrix applied to the nodes of one diagram: all its constraints together."""

from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

from archline.checker.matrix.constraint import Constraint, PairConstraint
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.model import Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.model.findings import Finding

SomeConstraint = TypeVar("SomeConstraint", bound=Constraint)


class AppliedMatrix:
    def __init__(
        self, matrix: Matrix, nodes: NodeFinder, kinds: Iterable[type[Constraint]]
    ) -> None:
        self.matrix = matrix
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

    def lacks_permission(self, source: int, target: int) -> bool:
        """Whether the pair is forbidden only because no list of what is allowed has it."""
        forbidding = [each for each in self._pair_constraints if each.forbids(source, target)]
        return bool(forbidding) and all(c.lacks_permission(source, target) for c in forbidding)

    def class_of(self, node: int) -> Hashable:
        """A value that is equal for nodes that `permits` treats alike."""
        return tuple([constraint.class_of(node) for constraint in self._pair_constraints])
