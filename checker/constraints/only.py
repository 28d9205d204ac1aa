"""`only`: the sources may depend on nothing else."""

from collections.abc import Hashable, Iterator, Sequence, Set
from typing import Self

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import Flag, Needs
from archline.canonical.base.wording import some
from archline.checker.constraints.allow_deny import DISALLOWED_EDGE, DISALLOWED_IMPORT
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.finder import Bits, Items, Parts, bits_of
from archline.checker.matrix.judging.ban import Ban
from archline.checker.matrix.judging.bans import BanConstraint
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import Captures, Patterns


class _AllBut(Ban):
    """Forbids all that is `limited`, but for what is `allowed` and the source's own part."""

    lists_what_is_allowed = True

    def __init__(
        self,
        rule: Entry,
        captures: Captures,
        sources: Parts,
        *,
        limited: Items,
        allowed: Set[int],
        names: Sequence[str],
    ) -> None:
        super().__init__(rule, captures, sources, {})
        self._limited = limited
        self._allowed = allowed
        self._names = names

    def forbids(self, source: int, target: int) -> bool:
        return self.has_target(target) and self.sources.get(target) != self.sources[source]

    def forbidden_to(self, source: int) -> Bits:
        return self._target_bits & ~self._bits_of_class(source)

    def class_of(self, source: int) -> Hashable:
        return self.sources[source]

    def has_target(self, item: int) -> bool:
        return item not in self._allowed and item in self._limited.items

    def name_of(self, target: int) -> str:
        return self._names[target]

    @cached_property
    def listed(self) -> str:
        """Words for what is allowed."""
        selectors = self.rule.selectors("only")
        return some([each.describe(self.captures) for each in selectors], 3) or "itself"

    @cached_property
    def _target_bits(self) -> Bits:
        return self._limited.bits & ~bits_of(self._allowed)


class Only(BanConstraint):
    fields = {
        "only": Patterns(
            "The source may use nothing else in the repository. Outside packages are limited only "
            "if the list names some.",
            forbids=False,
            may_be_empty=True,
        ),
        "exact": Flag("Each selector in only must be used, unless it is optional."),
    }
    conditions = (Needs("exact", "only", 'needs an "only" list'),)
    needs_source = True

    def bans_of(self, rule: Entry) -> Iterator[Ban]:
        finder = self.finder.with_members()
        listed = rule.selectors("only")
        limited = finder.limited_by(rule)
        for captures, sources in finder.groups(rule.sources):
            parts = finder.parts(sources, captures, whole=True)
            # A node that has only some of the source's files may be the way to those.
            partly_own = finder.possible(sources, captures) - parts.keys()
            allowed = finder.possible(listed, captures) | partly_own
            yield _AllBut(
                rule, captures, parts, limited=limited, allowed=allowed, names=finder.names
            )

    def breach_of(
        self, ban: Ban, dependencies: Dependencies, source: int, target: int, through: str = ""
    ) -> Breach:
        assert isinstance(ban, _AllBut)
        name = dependencies.name_in(target, ban.rule)
        return Breach.of_rule(
            ban.rule,
            dependencies.pick(for_edges=DISALLOWED_EDGE, for_imports=DISALLOWED_IMPORT),
            f"{ban.sources[source]} may not depend on {name}, but only on {ban.listed}",
            {"basis": "only", "matchedRules": self.names_of_rules_about(source)},
        )

    def targets_of(self, rule: Entry) -> Set[int]:
        return self.finder.with_members().limited_by(rule).items

    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        yield from super().weaker_than(old, change)
        exact = self._exact_sources()
        for rule in old.entries:
            if rule.values.get("exact") and not exact.issuperset(old.sources_of(rule)):
                yield rule

    def _exact_sources(self) -> set[int]:
        rules = [rule for rule in self.entries if rule.values.get("exact")]
        return set().union(*map(self.sources_of, rules))

    def unused(self, dependencies: Dependencies) -> Iterator[tuple[Entry, JsonPath]]:
        for rule in self.entries:
            if not rule.values.get("exact"):
                continue
            used = [(ban, self._used_by(ban, dependencies)) for ban in self.bans([rule])]
            for position, selector in enumerate(rule.selectors("only")):
                if selector.is_optional or not used:
                    continue
                possible = self.finder.with_members().possible
                if all(items.isdisjoint(possible([selector], ban.captures)) for ban, items in used):
                    yield rule, ("only", position)

    def _used_by(self, ban: Ban, dependencies: Dependencies) -> set[int]:
        steps: list[int] = []
        for source in ban.sources:
            steps += dependencies.leaving.get(source, ())
        if dependencies.are_imports:
            steps = self.scope(ban.rule, dependencies, ban.captures).counted(steps)
        return {dependencies.targets[step] for step in steps}


CONSTRAINT: type[Constraint] = Only
