"""`transitive`: a rule's `deny` or `layers` holds along any chain of dependencies."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import Flag, JsonSchema, Mismatch, Needs
from archline.checker.matrix.changes.upholding import rules_with_freed_pairs
from archline.checker.matrix.constraint import Constraint, MatrixChange, Reach
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.judging.ban import Ban
from archline.checker.matrix.judging.bans import BanConstraint, ban_constraints
from archline.checker.matrix.judging.scope import ScopedConstraint
from archline.checker.matrix.model import Entry
from archline.checker.model.findings import Finding
from archline.checker.model.tangles import marks_reached

_FEW_BANS = 20  # a search for each of so many is quicker than one for all

_StatedBan = tuple[BanConstraint, Ban]


class _NeedsDenyOrLayers(Needs):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if "layers" not in value:
            yield from super().inner_mismatches(value, path)

    def keywords(self) -> JsonSchema:
        either = [{"required": ["deny"]}, {"required": ["layers"]}]
        return {**super().keywords(), "then": {"anyOf": either}}


class Transitive(ScopedConstraint):
    fields = {"transitive": Flag("deny and layers hold along any chain of edges or imports.")}
    conditions = (
        _NeedsDenyOrLayers("transitive", "deny", 'needs a "deny" list to hold along chains'),
    )

    def judged_by(self, rule: Entry) -> Iterable[int]:
        return [source for _, ban in self._bans([rule]) for source in ban.sources]

    def reading_for(self, rule: Entry) -> tuple[Iterable[int], Reach]:
        return (), "onward"

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        """A chain that leads through another source of the rule is left to that source."""
        if not self.entries:
            return
        from archline.checker.matrix.judging.chain_findings import ChainFindings

        seen = set()  # several stacks may have the same layers
        bans = list(self._bans(self.entries))
        if len(bans) > _FEW_BANS:
            bans = _with_any_path(bans, dependencies)
        for constraint, ban in bans:
            for finding in ChainFindings(constraint, ban, dependencies):
                key = (finding.place, finding.message, finding.parts)
                if key not in seen:
                    seen.add(key)
                    yield finding

    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        """The old rules with a source and a target that no rule keeps apart along chains now."""
        old_bans = [ban for _, ban in old._bans(old.entries)]
        new_bans = [ban for _, ban in self._bans(self.entries)]
        return rules_with_freed_pairs(old_bans, old, self, new_bans, change)

    def _bans(self, rules: list[Entry]) -> Iterator[_StatedBan]:
        for constraint in ban_constraints(self.others):
            for ban in constraint.bans(filter(constraint.is_stated_by, rules)):
                if not ban.lists_what_is_allowed:
                    yield constraint, ban


def _with_any_path(bans: list[_StatedBan], dependencies: Dependencies) -> list[_StatedBan]:
    """The bans with a source that leads to a target. One pass over the graph finds them all."""
    bit_of: dict[int, int] = {}  # by the identity of some targets, which many bans may share
    marks = [0] * len(dependencies.names)
    for _, ban in bans:
        if id(ban.targets) not in bit_of:
            bit = bit_of[id(ban.targets)] = 1 << len(bit_of)
            for target in ban.targets:
                marks[target] |= bit
    reached = marks_reached(dependencies.successors, marks)
    kept = []
    for constraint, ban in bans:
        if any(reached[source] & bit_of[id(ban.targets)] for source in ban.sources):
            kept.append((constraint, ban))
    return kept


CONSTRAINT: type[Constraint] = Transitive
