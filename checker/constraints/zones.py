"""`zones`: the zones whose files a rule judges."""

from typing import Self

from archline.canonical.base.schema import Choice, ListOf
from archline.checker.languages.zones import JUDGED, ZONES
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.finder import EVERY_ITEM, Bits
from archline.checker.matrix.judging.scope import Qualifier, Scope
from archline.checker.matrix.model import Entry
from archline.checker.matrix.on_files.file_imports import FileImports, zones_of
from archline.checker.matrix.selectors import Captures, Either


class RuleZones(Qualifier):
    fields = {
        "zones": Either(
            ListOf(Choice(ZONES), may_be_empty=False),
            Choice(["all"]),
            description="The zones whose files it judges. By default, production and script.",
            expected='a list of one or more zones, or "all"',
        )
    }

    def narrows(self, rule: Entry, dependencies: Dependencies) -> bool:
        return dependencies.are_imports or self.qualifies(rule)

    def judges(self, scope: Scope, item: int) -> bool:
        """A drawing shows the production code."""
        if isinstance(scope.dependencies, FileImports):
            return scope.dependencies.is_judged(item, scope.rule)
        return "production" in zones_of(scope.rule)

    def spared(self, rule: Entry, captures: Captures, source: int) -> Bits:
        if zones_of(rule).issuperset(JUDGED):
            return 0
        return EVERY_ITEM

    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        return zones_of(rule) >= zones_of(old_rule)


CONSTRAINT: type[Constraint] = RuleZones
