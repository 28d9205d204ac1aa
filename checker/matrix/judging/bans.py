"""The base of the keys that state bans, such as `deny` and `only`."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Self

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.changes.upholding import rules_with_freed_pairs
from archline.checker.matrix.constraint import MatrixChange, PairConstraint
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.finder import Bits
from archline.checker.matrix.judging.ban import Ban, by_source
from archline.checker.matrix.judging.scope import ScopedConstraint
from archline.checker.matrix.model import Entry
from archline.checker.model.findings import Finding


class BanConstraint(PairConstraint, ScopedConstraint):
    """A constraint that states bans. They are judged on files, and on drawn edges."""

    @abstractmethod
    def bans_of(self, rule: Entry) -> Iterable[Ban]: ...

    @abstractmethod
    def breach_of(
        self, ban: Ban, dependencies: Dependencies, source: int, target: int, through: str = ""
    ) -> Breach:
        """Why it forbids that pair. `through` are words for the rest of a chain, if it is one."""

    def is_left_to_nodes(self, rule: Entry) -> bool:
        """Whether a quicker constraint judges the rule's direct dependencies, node by node."""
        return False

    def rules_about_files(self) -> Sequence[Entry]:
        return [rule for rule in self.entries if not self.is_left_to_nodes(rule)]

    def bans(self, rules: Iterable[Entry]) -> list[Ban]:
        """Those of some of its entries."""
        bans = []
        for rule in rules:
            if rule not in self._bans_by_rule:
                self._bans_by_rule[rule] = [ban for ban in self.bans_of(rule) if ban.sources]
            bans += self._bans_by_rule[rule]
        return bans

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        reported: dict[Entry, set[int]] = {}  # several of a rule's bans may forbid the same
        for ban in self._direct_bans:
            seen = reported.setdefault(ban.rule, set())
            steps = [step for step in _steps_against(ban, dependencies) if step not in seen]
            if not steps:
                continue
            scope = self.scope(ban.rule, dependencies, ban.captures)
            steps = scope.unexcused(scope.counted(steps))
            seen.update(steps)
            yield from self._findings(ban, dependencies, steps)

    def forbids(self, source: int, target: int) -> bool:
        """Whether every import between the two nodes would be an error."""
        for ban in self._bans_by_source.get(source, ()):
            if ban.forbids(source, target) and not self._spared(ban, source) & (1 << target):
                return True
        return False

    def forbidden_to(self, source: int) -> Bits:
        forbidden = 0
        for ban in self._bans_by_source.get(source, ()):
            forbidden |= ban.forbidden_to(source) & ~self._spared(ban, source)
        return forbidden

    def breach(self, dependencies: Dependencies, source: int, target: int) -> Breach:
        ban = next(each for each in self._bans_by_source[source] if each.forbids(source, target))
        return self.breach_of(ban, dependencies, source, target)

    def lacks_permission(self, source: int, target: int) -> bool:
        bans = [ban for ban in self._bans_by_source[source] if ban.forbids(source, target)]
        return all(ban.lists_what_is_allowed for ban in bans)

    def class_of(self, node: int) -> Hashable:
        bans = self._bans_by_source.get(node, ())
        return tuple([(ban, ban.class_of(node), self._spared(ban, node)) for ban in bans])

    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        """The old rules with a pair that no ban, of this kind or another, forbids as firmly."""
        if not old._direct_bans:
            return iter(())
        new_bans = []
        for constraint in ban_constraints(self.others):
            new_bans += constraint.bans(constraint.entries)
        return rules_with_freed_pairs(old._direct_bans, old, self, new_bans, change)

    def _findings(
        self, ban: Ban, dependencies: Dependencies, steps: Sequence[int]
    ) -> Iterator[Finding]:
        by_parts: dict[tuple[str, str], list[int]] = {}
        for step in steps:
            source = ban.sources[dependencies.sources[step]]
            by_parts.setdefault((source, ban.name_of(dependencies.targets[step])), []).append(step)
        for alike in by_parts.values():
            first = alike[0]
            pair = (dependencies.sources[first], dependencies.targets[first])
            yield from dependencies.findings_of_each(
                alike, self.breach_of(ban, dependencies, *pair)
            )

    def _spared(self, ban: Ban, source: int) -> Bits:
        spared = 0
        for qualifier in self.qualifiers:
            spared |= qualifier.spared(ban.rule, ban.captures, source)
        return spared

    @cached_property
    def _direct_bans(self) -> list[Ban]:
        return self.bans(self.rules_about_files())

    @cached_property
    def _bans_by_rule(self) -> dict[Entry, list[Ban]]:
        return {}

    @cached_property
    def _bans_by_source(self) -> dict[int, list[Ban]]:
        return by_source(self._direct_bans)


def ban_constraints(constraints: Iterable[object]) -> list[BanConstraint]:
    return [each for each in constraints if isinstance(each, BanConstraint)]


def _steps_against(ban: Ban, dependencies: Dependencies) -> list[int]:
    targets = dependencies.targets
    leaving = dependencies.leaving
    forbids = ban.forbids
    steps = []
    for source in leaving.keys() & ban.sources.keys():
        steps += [step for step in leaving[source] if forbids(source, targets[step])]
    return sorted(steps)
