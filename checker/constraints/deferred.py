"""`deferred`: whether imports inside functions, and dynamic ones, count for a rule."""

from typing import Self

from archline.canonical.base.schema import Choice
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.judging.scope import Qualifier, Scope
from archline.checker.matrix.model import Entry


class Deferred(Qualifier):
    only_drops_imports = True
    fields = {
        "deferred": Choice(
            ["count", "ignore", "only"],
            "Whether imports inside functions and dynamic ones count, or they alone do.",
        )
    }

    @classmethod
    def qualifies(cls, rule: Entry) -> bool:
        return _setting(rule) != "count"

    def keeps(self, scope: Scope, dependency: int) -> bool:
        return scope.dependencies.is_deferred(dependency) == (_setting(scope.rule) == "only")

    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        return _setting(rule) in ("count", _setting(old_rule))


def _setting(rule: Entry) -> str:
    setting: str = rule.values.get("deferred", "count")
    return setting


CONSTRAINT: type[Constraint] = Deferred
