"""`typeOnly`: whether type-only imports count for a rule."""

from typing import Self

from archline.canonical.base.schema import Choice
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.judging.scope import Qualifier, Scope
from archline.checker.matrix.model import Entry
from archline.checker.matrix.on_files.file_imports import FileImports


class TypeOnly(Qualifier):
    only_drops_imports = True
    fields = {
        "typeOnly": Choice(
            ["count", "ignore", "only"], "Whether type-only imports count, or they alone do."
        )
    }

    @classmethod
    def qualifies(cls, rule: Entry) -> bool:
        """`allow_deny` knows the other two values."""
        return rule.type_only == "only"

    def narrows(self, rule: Entry, dependencies: Dependencies) -> bool:
        return rule.type_only != "count"

    def keeps(self, scope: Scope, dependency: int) -> bool:
        imports = scope.dependencies
        setting = scope.rule.type_only
        if not imports.is_type_only(dependency):
            return setting != "only"
        if setting is None and isinstance(imports, FileImports):
            return imports.counts_types(dependency, scope.rule)
        return setting == "only"

    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        by_default = "count" if change.config_counts_types else "ignore"
        return (rule.type_only or by_default) in ("count", old_rule.type_only or by_default)


CONSTRAINT: type[Constraint] = TypeOnly
