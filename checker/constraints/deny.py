"""`deny`, as bans. `allow_deny` judges the direct dependencies of a rule that only names nodes."""

from collections.abc import Iterator, Set

from archline.checker.constraints.allow_deny import DISALLOWED_EDGE, DISALLOWED_IMPORT
from archline.checker.matrix.constraint import Constraint
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.judging.ban import Ban
from archline.checker.matrix.judging.bans import BanConstraint
from archline.checker.matrix.model import Entry


class Deny(BanConstraint):
    fields = {}

    def is_stated_by(self, entry: Entry) -> bool:
        return "deny" in entry.values

    def is_left_to_nodes(self, rule: Entry) -> bool:
        return rule.is_plain

    def bans_of(self, rule: Entry) -> Iterator[Ban]:
        finder = self.finder
        if rule.takes_in_members:
            finder = finder.with_members()
        for captures, sources in finder.groups(rule.sources):
            denied = finder.parts(rule.selectors("deny"), captures)
            yield Ban(rule, captures, finder.parts(sources, captures), denied)

    def targets_of(self, rule: Entry) -> Set[int]:
        return self.finder.with_members().possible(rule.selectors("deny"))

    def breach_of(
        self, ban: Ban, dependencies: Dependencies, source: int, target: int, through: str = ""
    ) -> Breach:
        return Breach.of_rule(
            ban.rule,
            dependencies.pick(for_edges=DISALLOWED_EDGE, for_imports=DISALLOWED_IMPORT),
            f"{ban.sources[source]} may not depend on {ban.name_of(target)}{through}",
            {"basis": "deny", "matchedRules": self.names_of_rules_about(source)},
        )


CONSTRAINT: type[Constraint] = Deny
