"""`transitive`: a rule's `deny` holds along any chain of dependencies."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

from archline.canonical.base.schema import Flag, Needs
from archline.canonical.base.wording import some
from archline.checker.constraints.allow_deny import (
    DISALLOWED_EDGE,
    DISALLOWED_IMPORT,
    AllowDeny,
    rule_evidence,
)
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.model import Entry
from archline.checker.model.findings import Finding
from archline.checker.model.routes import chains_between


class Transitive(Constraint):
    fields = {"transitive": Flag("deny holds along any chain of edges.")}
    conditions = (Needs("transitive", "deny", 'needs a "deny" list to hold along chains'),)

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        """A chain that leads through another source of the rule is left to that source."""
        for rule in self.entries:
            sources = set(self.sources_of(rule))
            denied = self.nodes.find_any(rule.patterns("deny"))
            for chain in chains_between(sources, denied, dependencies.successors):
                steps = dependencies.steps_along(chain)
                if len(steps) > 1:  # `deny` itself reports a direct dependency
                    yield from dependencies.findings(steps, self._breach(dependencies, rule, chain))

    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        """The old rules with a source and a target that no rule keeps apart along chains now."""
        for old_rule in old.entries:
            denied = old.nodes.find_any(old_rule.patterns("deny"))
            for rules, sources in self.sources_by_rules(old.sources_of(old_rule)).items():
                freed = set(denied)
                for rule in rules:
                    freed -= self.nodes.find_any(rule.patterns("deny"))
                    if not freed:
                        break
                # A chain from a node back to itself is a cycle, which no rule here reports.
                if freed and any(freed != {source} for source in sources):
                    yield old_rule
                    break

    def _breach(self, dependencies: Dependencies, rule: Entry, chain: list[int]) -> Breach:
        names = self.graph.names(chain)
        first, *between, last = names
        matched = [each.name for each in self._direct.matched_rules(chain[0])]
        return Breach(
            dependencies.pick(for_edges=DISALLOWED_EDGE, for_imports=DISALLOWED_IMPORT),
            f"{first} may not depend on {last}, as it does through {some(between)} ({rule})",
            way_out=rule.way_out,
            # With `via`, a direct dependency between the same nodes is a new finding.
            about={"rule": rule.name, "via": "a chain"},
            evidence={
                "basis": "deny",
                "matchedRules": matched,
                "chain": names,
                **rule_evidence(rule),
            },
            reason=rule.reason,
        )

    @cached_property
    def _direct(self) -> AllowDeny:
        return AllowDeny(self.matrix, self.nodes)


CONSTRAINT: type[Constraint] = Transitive
