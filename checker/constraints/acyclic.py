"""`acyclic`: no cycle among the source's files, through them, or among its child folders."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import Choice, Count, JsonSchema, Mismatch, Shape
from archline.checker.matrix.constraint import Constraint, MatrixChange, Reach
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.finder import Parts
from archline.checker.matrix.model import Entry
from archline.checker.matrix.per_file import PerFileConstraint
from archline.checker.matrix.selectors import Captures
from archline.checker.model.findings import Finding


class _DepthNeedsSiblings(Shape):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if "depth" in value and value.get("acyclic") != "siblings":
            yield Mismatch((*path, "depth"), 'stands only beside "acyclic": "siblings"')

    def keywords(self) -> JsonSchema:
        siblings = {"required": ["acyclic"], "properties": {"acyclic": {"const": "siblings"}}}
        return {"dependentSchemas": {"depth": siblings}}


class Acyclic(PerFileConstraint):
    fields = {
        "acyclic": Choice(
            ["files", "siblings", "through"],
            "No cycle among the source's files, among its child folders at any depth, or through "
            "one of its files.",
        ),
        "depth": Count("How many levels below the top one have their siblings judged."),
    }
    conditions = (_DepthNeedsSiblings(),)

    def is_stated_by(self, entry: Entry) -> bool:
        return "acyclic" in entry.values

    def reading_for(self, rule: Entry) -> tuple[Iterable[int], Reach]:
        if rule.values["acyclic"] == "through":
            return (), "onward"
        return (), "starts"

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        for rule in filter(dependencies.are_complete_for, self.entries):
            from archline.checker.matrix.cycle_findings import cycle_findings

            seen = set()  # a cycle may pass through the sources of several captures
            for captures, sources in self._groups(rule):
                for finding in cycle_findings(self.scope(rule, dependencies, captures), sources):
                    if finding.parts not in seen:
                        seen.add(finding.parts)
                        yield finding

    def asks_as_much(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        """Sources that were judged together must still be, or a cycle could pass between them."""
        kind = rule.values["acyclic"]
        old_kind = old_rule.values["acyclic"]
        if kind == "through":
            return bool(old_kind != "siblings")
        if kind != old_kind:
            return False
        if "depth" in rule.values:
            depth = rule.values["depth"]
            if depth < old_rule.values.get("depth", depth + 1):
                return False
        together = self._together(rule)
        sources = set().union(*together)
        for items in old._together(old_rule):
            kept = items & sources
            if not any(kept <= each for each in together):
                return False
        return True

    def _groups(self, rule: Entry) -> Iterator[tuple[Captures, Parts]]:
        finder = self.finder.with_members()
        for captures, selectors in finder.groups(rule.sources):
            parts = finder.parts(selectors, captures, whole=True)
            if rule.names_nodes:
                parts = dict.fromkeys(parts, "")  # nodes are siblings of one another
            yield captures, parts

    def _together(self, rule: Entry) -> list[set[int]]:
        """The sets of sources within which it looks for cycles."""
        sets: dict[object, set[int]] = {}
        for position, (_, parts) in enumerate(self._groups(rule)):
            for item, part in parts.items():
                key = (position, part) if rule.values["acyclic"] == "siblings" else position
                sets.setdefault(key, set()).add(item)
        return list(sets.values())


CONSTRAINT: type[Constraint] = Acyclic
