"""A matrix applied to a diagram's nodes, or to the code's files: all its constraints together."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from archline.canonical.base.errors import JsonPath
from archline.checker.matrix.constraint import Constraint, PairConstraint
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.finder import Bits, Finder
from archline.checker.matrix.model import Matrix
from archline.checker.model.findings import Finding

SomeConstraint = TypeVar("SomeConstraint", bound=Constraint)


class AppliedMatrix:
    def __init__(self, matrix: Matrix, finder: Finder, kinds: Iterable[type[Constraint]]) -> None:
        self.matrix = matrix
        self.finder = finder
        self.constraints: list[Constraint] = []
        self.constraints += [kind(matrix, finder, self.constraints) for kind in kinds]
        self._pair_constraints = [c for c in self.constraints if isinstance(c, PairConstraint)]

    def constraint(self, kind: type[SomeConstraint]) -> SomeConstraint:
        [found] = [each for each in self.constraints if type(each) is kind]
        return found

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        for constraint in self.constraints:
            if constraint.is_about(dependencies):
                yield from constraint.check(dependencies)

    def needs_files_of_nodes(self) -> bool:
        """Whether some rule that names nodes has to be judged on the graph of files."""
        for constraint in self.constraints:
            if any(rule.names_nodes for rule in constraint.rules_about_files()):
                return True
        return False

    def unused(self, dependencies: Dependencies) -> set[JsonPath]:
        """The exceptions and the like that none of the dependencies needs, by their paths."""
        paths: set[JsonPath] = set()
        for constraint in self.constraints:
            paths.update((*rule.path, *keys) for rule, keys in constraint.unused(dependencies))
        return paths

    def permits(self, source: int, target: int) -> bool:
        """Whether one node may depend directly on the other."""
        return not any(each.forbids(source, target) for each in self._pair_constraints)

    def lacks_permission(self, source: int, target: int) -> bool:
        """Whether the pair is forbidden only because no list of what is allowed has it."""
        forbidding = [each for each in self._pair_constraints if each.forbids(source, target)]
        return bool(forbidding) and all(c.lacks_permission(source, target) for c in forbidding)

    def forbidden(self, sources: Sequence[int], targets: Sequence[int]) -> set[int]:
        """The positions of the pairs that it does not permit."""
        return set().union(*(each.forbidden(sources, targets) for each in self._pair_constraints))

    def forbidden_to(self, source: int) -> Bits:
        """The nodes that the source may not depend on. It may have the source itself."""
        forbidden = 0
        for constraint in self._pair_constraints:
            forbidden |= constraint.forbidden_to(source)
        return forbidden

    def class_of(self, node: int) -> Hashable:
        """A value that is equal for sources to which the same nodes are forbidden."""
        return tuple([constraint.class_of(node) for constraint in self._pair_constraints])
