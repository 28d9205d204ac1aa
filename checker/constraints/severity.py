"""`severity`: a rule on trial only warns."""

from typing import Self

from archline.canonical.base.schema import Choice
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.judging.scope import Qualifier
from archline.checker.matrix.model import Entry


class RuleSeverity(Qualifier):
    fields = {"severity": Choice(["error", "warning"], "That of the rule's findings.")}

    @classmethod
    def qualifies(cls, rule: Entry) -> bool:
        return rule.values.get("severity") == "warning"

    def narrows(self, rule: Entry, dependencies: Dependencies) -> bool:
        return False

    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        return self.qualifies(old_rule) or not self.qualifies(rule)


CONSTRAINT: type[Constraint] = RuleSeverity
