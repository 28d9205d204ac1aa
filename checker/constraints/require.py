"""`require`: each source of a rule must have an edge to something in its `allow`."""

from collections.abc import Iterator, Mapping
from typing import Self

from archline.canonical.base.schema import Flag, Needs
from archline.canonical.base.wording import some
from archline.checker.matrix.constraint import Constraint, DiagramChange, MatrixChange
from archline.checker.matrix.dependencies import Dependencies, DrawnEdges
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import NO_CAPTURES, Captures
from archline.checker.model.codes import Code
from archline.checker.model.examples import edge_example
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix

_REQUIRE = '{"rules":[{"id":"R2","source":"orders","allow":["stock"],"require":true}]}'

MISSING_EDGE = Code(
    "UML025_MISSING_EXPECTED_EDGE",
    "warning",
    category="boundaries",
    meaning='A rule with `"require": true` matches a node that has no edge to anything in the '
    "rule's `allow`, or matches no node.",
    why="Some dependencies are duties, such as every service reporting to the audit log.",
    fix="Draw the edge, or narrow the rule's `source`.",
    bad=edge_example("web", "stock", _REQUIRE),
    good=edge_example("orders", "stock", _REQUIRE),
)


class Require(Constraint):
    fields = {"require": Flag("Each source must have an edge to something in allow.")}
    conditions = (Needs("require", "allow", 'needs an "allow" list that says what is required'),)
    judges_imports = False

    def is_stated_by(self, entry: Entry) -> bool:
        """`required_imports` judges a rule by files."""
        return super().is_stated_by(entry) and not entry.names_files

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        if not self.entries:
            return
        assert isinstance(dependencies, DrawnEdges)
        # Unlike `successors`, this has plain links too: the matrix judges them as written.
        leaving = dependencies.leaving
        for rule in self.entries:
            sources = set(self.sources_of(rule)) - self.graph.containers
            unmet: dict[int, Captures] = {}
            for captures, selectors in self.nodes.groups(rule.sources):
                expected = self.nodes.parts(rule.selectors("allow"), captures).keys()
                for node in set(self.nodes.parts(selectors, captures)) - self.graph.containers:
                    targets = [dependencies.targets[edge] for edge in leaving.get(node, ())]
                    if expected.isdisjoint(targets):
                        unmet.setdefault(node, captures)
            if unmet or not sources:
                yield self._finding(dependencies, rule, unmet)

    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        """The old rules with a source that could now do without an edge to their `allow`."""
        for old_rule in old.entries:
            expected = old.nodes.all_matches(old_rule.selectors("allow"))
            if not expected:  # nothing could meet it, so it has to be corrected or removed
                continue
            sources = set(old.sources_of(old_rule)) - self.graph.containers
            for rules in self.sources_by_rules(sources):
                if not any(self._asks_only_for(expected, rule, change) for rule in rules):
                    yield old_rule
                    break

    def _asks_only_for(self, expected: set[int], rule: Entry, change: MatrixChange) -> bool:
        """Whether every edge that meets the rule leads to one of the expected nodes."""
        accepted = self.nodes.all_matches(rule.selectors("allow"))
        assert isinstance(change, DiagramChange)
        # Under a default of deny, a new node cannot be drawn without a rule that allows it.
        if self.matrix.deny_by_default and not accepted.isdisjoint(expected):
            accepted &= change.redrawing.old_nodes
        return accepted <= expected

    def _finding(
        self, dependencies: DrawnEdges, rule: Entry, unmet: Mapping[int, Captures]
    ) -> Finding:
        """With no `unmet` node, the finding says that the rule has no source."""
        names = self.graph.names(sorted(unmet))
        captures = NO_CAPTURES
        if len(unmet) == 1:
            [captures] = unmet.values()
        wanted = " or ".join(each.text_with(captures) for each in rule.selectors("allow"))
        if unmet:
            place = dependencies.diagram.node_place(min(unmet))
            message = f"{some(names)} must depend on {wanted} ({rule})"
        else:
            place = dependencies.diagram.place_of(("nodes",))
            message = f"{rule} requires an edge to {wanted}, but no node matches its source"
        missing = {
            "rule": rule.name,
            "source": rule.values.get("source"),
            "expected": rule.values["allow"],
            "unsatisfiedFrom": names,
            "noSourceMatch": not unmet,
        }
        return Finding(
            MISSING_EDGE,
            place,
            message,
            subject=Subject(rule=rule.name),
            parts=frozenset(names),
            fix=Fix(f"draw it, or {rule.way_out}"),
            evidence={"missing": [missing]},
            reason=rule.reason,
            own_severity=rule.values.get("severity"),
        )


CONSTRAINT: type[Constraint] = Require
