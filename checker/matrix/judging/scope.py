"""Which dependencies count for one rule, and the interface of the keys that say so."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import ClassVar, NamedTuple, Self

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.finder import EVERY_ITEM, Bits
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import NO_CAPTURES, Captures
from archline.checker.model.findings import Finding


class Concern(NamedTuple):
    """The ends of the dependencies that can matter to a rule."""

    sources: Set[int]
    targets: Set[int]


class Qualifier(Constraint):
    """A key that asks nothing itself, and narrows what the rule's other keys ask."""

    judges_imports = False
    needs_imports = False
    # Whether all that it does is to take imports away. That makes a duty harder to meet.
    only_drops_imports: ClassVar[bool] = False

    @classmethod
    def qualifies(cls, rule: Entry) -> bool:
        return not rule.values.keys().isdisjoint(cls.fields)

    def rules_about_files(self) -> Sequence[Entry]:
        return [rule for rule in self.entries if self.qualifies(rule)]

    def judged_by(self, rule: Entry) -> Iterable[int]:
        return ()

    def narrows(self, rule: Entry, dependencies: Dependencies) -> bool:
        """Whether `judges` or `keeps` could say no. If not, they are never asked."""
        return self.qualifies(rule)

    def judges(self, scope: "Scope", item: int) -> bool:
        """Whether the rule has a say about that file or node."""
        return True

    def keeps(self, scope: "Scope", dependency: int) -> bool:
        """Whether the dependency exists for the rule."""
        return True

    def makes_a_cycle_count(self, scope: "Scope", dependency: int) -> bool:
        """Whether the rule is about a cycle in which its source makes that dependency."""
        return True

    def spared(self, rule: Entry, captures: Captures, source: int) -> Bits:
        """The nodes of which some import by the source might get past the rule for this key."""
        if self.qualifies(rule):
            return EVERY_ITEM
        return 0

    @abstractmethod
    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        """Whether all that counted for `old_rule` counts for `rule`, as far as this key goes."""

    def concern_of(self, rule: Entry) -> Concern:
        if rule not in self._concerns:
            self._concerns[rule] = self._find_concern(rule)
        return self._concerns[rule]

    def _find_concern(self, rule: Entry) -> Concern:
        scoped = [each for each in self.others if isinstance(each, ScopedConstraint)]
        asking = [each for each in scoped if rule in each.entry_set]
        reads_on = any(each.reading_for(rule)[1] != "starts" for each in asking)
        if not asking or reads_on or any(use.selector.placeholders for use in rule.uses):
            return Concern(self.finder.everything, self.finder.everything)
        sources: set[int] = set().union(*(each.judged_by(rule) for each in asking))
        if len(asking) == 1:  # which spares a copy of nearly all items for each rule
            return Concern(sources, asking[0].targets_of(rule))
        return Concern(sources, set().union(*(each.targets_of(rule) for each in asking)))

    @cached_property
    def _concerns(self) -> dict[Entry, Concern]:
        return {}

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        return iter(())

    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        """None, since the rule's other keys ask `is_as_strict`."""
        return iter(())


class Scope:
    """One rule, with one set of values for its captures, on some dependencies."""

    def __init__(
        self,
        rule: Entry,
        dependencies: Dependencies,
        qualifiers: Iterable[Qualifier],
        captures: Captures = NO_CAPTURES,
    ) -> None:
        self.rule = rule
        self.captures = captures
        self.dependencies = dependencies
        self._qualifiers = [each for each in qualifiers if each.narrows(rule, dependencies)]

    def judged(self, items: Iterable[int]) -> list[int]:
        """Those of the files or nodes that the rule has a say about."""
        kept = list(items)
        for qualifier in self._qualifiers:
            kept = [item for item in kept if qualifier.judges(self, item)]
        return kept

    def existing(self, steps: Iterable[int]) -> list[int]:
        """Those of the dependencies that exist for the rule, whoever makes them."""
        kept = list(steps)
        for qualifier in self._qualifiers:
            kept = [step for step in kept if qualifier.keeps(self, step)]
        return kept

    def counted(self, steps: Sequence[int]) -> list[int]:
        """Those of the dependencies that exist for the rule, and that it has a say about."""
        sources = self.dependencies.sources
        judged = set(self.judged({sources[step] for step in steps}))
        return self.existing(step for step in steps if sources[step] in judged)

    def makes_a_cycle_count(self, step: int) -> bool:
        return all(each.makes_a_cycle_count(self, step) for each in self._qualifiers)

    def unexcused(self, steps: Iterable[int]) -> list[int]:
        """Less those that an ignore comment excuses. Ask only about those that break the rule."""
        return [step for step in steps if not self.dependencies.excuses(step, self.rule)]


class ScopedConstraint(Constraint):
    """A constraint that is judged on files, and heeds keys such as `except` and `zones`."""

    judges_imports = False
    judges_files = True
    # Whether imports are what satisfies it, and not what breaks it.
    is_a_duty: ClassVar[bool] = False

    def targets_of(self, rule: Entry) -> Set[int]:
        """The items whose being imported can matter to the rule."""
        return self.finder.everything

    @cached_property
    def entry_set(self) -> set[Entry]:
        return set(self.entries)

    @cached_property
    def qualifiers(self) -> list[Qualifier]:
        return [each for each in self.others if isinstance(each, Qualifier)]

    def scope(
        self, rule: Entry, dependencies: Dependencies, captures: Captures = NO_CAPTURES
    ) -> Scope:
        return Scope(rule, dependencies, self.qualifiers, captures)
