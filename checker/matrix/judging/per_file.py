"""The base of the keys that ask something of each source, rather than forbid pairs."""

from collections.abc import Iterator
from typing import Self

from archline.checker.matrix.changes.upholding import Strictness
from archline.checker.matrix.constraint import MatrixChange
from archline.checker.matrix.judging.scope import ScopedConstraint
from archline.checker.matrix.model import Entry


class PerFileConstraint(ScopedConstraint):
    """It is judged on files, and on the nodes of a drawing."""

    needs_source = True

    def asks_as_much(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        """Whether `rule` asks of its own sources all that `old_rule` did."""
        return True

    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        """The old rules with a source of which no rule asks as much."""
        strictness = Strictness(old, self, change)
        for old_rule in old.entries:
            if strictness.is_unchanged(old_rule):
                continue
            freed = set(filter(change.can_depend, old.judged_by(old_rule)))
            for rule in self.entries:
                is_as_strict = strictness.is_as_strict(rule, old_rule)
                if is_as_strict and self.asks_as_much(rule, old, old_rule, change):
                    freed.difference_update(self.judged_by(rule))
            if freed:
                yield old_rule
