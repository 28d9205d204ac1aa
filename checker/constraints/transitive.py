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
from archline.checker.model.findings import Finding, part_of_kind
from archline.checker.model.routes import chains_between, steps_between


class Transitive(Constraint):
    fields = {"transitive": Flag("deny holds along any chain of edges.")}
    conditions = (Needs("transitive", "deny", 'needs a "deny" list to hold along chains'),)

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        """A chain that leads through another source of the rule is left to that source."""
        for rule in self.entries:
            sources = set(self.sources_of(rule))
            denied = self.nodes.find_any(rule.patterns("deny"))
            paths = chains_between(sources, denied, dependencies.successors)
            chains = [path for path in paths if len(path) > 2]  # `deny` reports a direct one
            if not chains:
                continue
            parts = self._parts(dependencies, sources, denied, chains)
            for chain in chains:
                steps = dependencies.steps_along(chain)
                breach = self._breach(dependencies, rule, chain)
                for finding in dependencies.findings(steps, breach):
                    yield finding.with_parts(finding.parts.union(parts.pop(chain[0], ())))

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

    def _parts(
        self,
        dependencies: Dependencies,
        sources: set[int],
        denied: set[int],
        shown: list[list[int]],
    ) -> dict[int, set[str]]:
        """What all of each source's chains are made of. Its first finding states that for the rest.

        Only the shortest chains are `shown`, and their records must hide no other.
        """
        reported = {(chain[0], chain[1]) for chain in shown}
        unreported = dict(steps_between(sources, denied, dependencies.unreported_successors()))
        parts = {}
        for source, pairs in steps_between(sources, denied, dependencies.successors):
            steps = {part_of_kind("via", self.graph.ends_of(*pair)) for pair in pairs}
            with_importers = {pair for pair in pairs if pair[0] == source}
            with_importers.update(unreported.get(source, ()))
            parts[source] = steps | dependencies.importer_parts(with_importers - reported)
        return parts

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
