"""The matrix's `within`: for its rules by path, nothing else exists."""

from collections.abc import Set
from typing import Self

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.finder import EVERY_ITEM, Bits, bits_of
from archline.checker.matrix.judging.scope import Qualifier, Scope
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import Captures, Patterns


class Within(Qualifier):
    fields = {}
    matrix_fields = {
        "within": Patterns(
            "For the rules that name no node, other files and packages do not exist.", forbids=True
        )
    }

    def narrows(self, rule: Entry, dependencies: Dependencies) -> bool:
        return self._applies_to(rule)

    def judges(self, scope: Scope, item: int) -> bool:
        return item in self._items

    def keeps(self, scope: Scope, dependency: int) -> bool:
        ends = (scope.dependencies.sources[dependency], scope.dependencies.targets[dependency])
        return all(item in self._items for item in ends)

    def spared(self, rule: Entry, captures: Captures, source: int) -> Bits:
        if not self._applies_to(rule):
            return 0
        if source not in self._items:
            return EVERY_ITEM
        return ~self._bits

    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        if not self._applies_to(rule):
            return True
        if old._applies_to(old_rule) and not old._bits & ~self._bits:
            return True
        concern = old.concern_of(old_rule)
        counted = concern.sources | concern.targets
        if old._applies_to(old_rule):
            counted &= old._items
        return counted <= self._items

    def _applies_to(self, rule: Entry) -> bool:
        return bool(self.matrix.within) and not rule.names_nodes

    @cached_property
    def _items(self) -> Set[int]:
        return self.finder.parts(self.matrix.within).keys()

    @cached_property
    def _bits(self) -> Bits:
        return bits_of(self._items)


CONSTRAINT: type[Constraint] = Within
