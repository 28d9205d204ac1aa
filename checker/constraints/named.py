"""`named`: only the imports that spell their target in a certain way count for a rule."""

from typing import Self

from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.judging.scope import Qualifier, Scope
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import Regex, with_captures


class Named(Qualifier):
    only_drops_imports = True
    fields = {"named": Regex("Only the imports whose name, as it is written, has a match count.")}

    def keeps(self, scope: Scope, dependency: int) -> bool:
        regex = with_captures(scope.rule.values["named"], scope.captures)
        return scope.dependencies.is_named(dependency, regex)

    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        return rule.values.get("named") in (None, old_rule.values.get("named"))


CONSTRAINT: type[Constraint] = Named
