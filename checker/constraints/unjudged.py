"""The matrix's `unjudged`: files that can be imported, and whose own imports do not count."""

from collections.abc import Set
from typing import Self

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.finder import EVERY_ITEM, Bits
from archline.checker.matrix.judging.scope import Qualifier, Scope
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import Captures, Patterns


class Unjudged(Qualifier):
    fields = {}
    matrix_fields = {
        "unjudged": Patterns(
            "For the rules that name no node, the imports in these files do not exist.",
            forbids=False,
        )
    }

    def narrows(self, rule: Entry, dependencies: Dependencies) -> bool:
        return self._applies_to(rule)

    def judges(self, scope: Scope, item: int) -> bool:
        return item not in self._items

    def keeps(self, scope: Scope, dependency: int) -> bool:
        return scope.dependencies.sources[dependency] not in self._items

    def spared(self, rule: Entry, captures: Captures, source: int) -> Bits:
        if self._applies_to(rule) and source in self._items:
            return EVERY_ITEM
        return 0

    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        if not self._applies_to(rule):
            return True
        freed = self._items & old.concern_of(old_rule).sources
        if old._applies_to(old_rule):
            freed -= old._items
        return not any(map(change.can_depend, freed))

    def _applies_to(self, rule: Entry) -> bool:
        return bool(self.matrix.unjudged) and not rule.names_nodes

    @cached_property
    def _items(self) -> Set[int]:
        return self.finder.parts(self.matrix.unjudged).keys()


CONSTRAINT: type[Constraint] = Unjudged
