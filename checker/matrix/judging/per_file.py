"""The base of the keys that ask something of each source, rather than forbid pairs."""

from collections.abc import Hashable, Iterator, Set
from functools import cache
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
        held_by = cache(lambda rule: self.held_by(rule, change))
        for old_rule in old.entries:
            if strictness.is_unchanged(old_rule):
                continue
            freed = set(old.held_by(old_rule, change))
            for rule in strictness.heirs(old_rule):
                if not freed:
                    break
                if freed.isdisjoint(held_by(rule)) or not strictness.is_as_strict(rule, old_rule):
                    continue
                if self.asks_as_much(rule, old, old_rule, change):
                    freed -= held_by(rule)
            if freed:
                yield old_rule

    def held_by(self, rule: Entry, change: MatrixChange) -> Set[Hashable]:
        """The things that the rule asks something of."""
        return set(filter(change.can_depend, self.judged_by(rule)))
