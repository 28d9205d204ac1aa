"""The matrix's `tachIgnore`: tach's comments excuse an import from each of its rules."""

from typing import Self

from archline.canonical.base.schema import Choice, Table
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.judging.scope import Qualifier
from archline.checker.matrix.model import Entry

_LEVELS = ["off", "warning", "error"]


class TachIgnore(Qualifier):
    fields = {}
    matrix_fields = {
        "tachIgnore": Table(
            {
                "withoutReason": Choice(_LEVELS, "How one with no reason is reported."),
                "unused": Choice(_LEVELS, "How one that excuses nothing is reported."),
            },
            "Lets a tach-ignore comment excuse an import from every rule.",
        )
    }

    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        if "tachIgnore" not in self.matrix.values:
            return True
        if "tachIgnore" not in old.matrix.values:
            return False
        return self._needs_reasons or not old._needs_reasons

    @property
    def _needs_reasons(self) -> bool:
        return bool(self.matrix.values["tachIgnore"].get("withoutReason") == "error")


CONSTRAINT: type[Constraint] = TachIgnore
