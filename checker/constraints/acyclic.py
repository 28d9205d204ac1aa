"""`acyclic`: no cycle among the source's files, through them, or among its child folders."""

import math
import posixpath
from collections.abc import Iterable, Iterator, Set
from typing import Any, NamedTuple, Self

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import Choice, Count, JsonSchema, Mismatch, Shape
from archline.checker.matrix.constraint import Constraint, MatrixChange, Reach
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.finder import Parts
from archline.checker.matrix.judging.per_file import PerFileConstraint
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import Captures
from archline.checker.model.findings import Finding


class _DepthNeedsSiblings(Shape):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if "depth" in value and value.get("acyclic") != "siblings":
            yield Mismatch((*path, "depth"), 'stands only beside "acyclic": "siblings"')

    def keywords(self) -> JsonSchema:
        siblings = {"required": ["acyclic"], "properties": {"acyclic": {"const": "siblings"}}}
        return {"dependentSchemas": {"depth": siblings}}


class _Together(NamedTuple):
    """Sources among which a rule looks for cycles."""

    items: set[int]
    deepest: float  # the level, from the root, of the deepest folders whose children it judges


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
        rules = list(filter(dependencies.are_complete_for, self.entries))
        if not rules:
            return
        from archline.checker.matrix.judging.cycle_findings import CycleFindings

        cycles = CycleFindings(dependencies)
        for rule in rules:
            seen = set()  # a cycle may pass through the sources of several captures
            for captures, sources in self._groups(rule):
                for finding in cycles.of(self.scope(rule, dependencies, captures), sources):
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
        sets_of: dict[int, list[_Together]] = {}
        for each in self._together(rule):
            for item in each.items:
                sets_of.setdefault(item, []).append(each)
        for old_set in old._together(old_rule):
            kept = sets_of.keys() & old_set.items
            if not kept:
                continue
            deep_enough = [each for each in sets_of[min(kept)] if each.deepest >= old_set.deepest]
            if not any(kept <= each.items for each in deep_enough):
                return False
        return True

    def targets_of(self, rule: Entry) -> Set[int]:
        return self.judged_by(rule)

    def judged_by(self, rule: Entry) -> Set[int]:
        return self.finder.with_members().all_matches(rule.sources)

    def _groups(self, rule: Entry) -> Iterator[tuple[Captures, Parts]]:
        finder = self.finder.with_members()
        for captures, selectors in finder.groups(rule.sources):
            parts = finder.parts(selectors, captures, whole=True)
            if rule.names_nodes:
                parts = dict.fromkeys(parts, "")  # nodes are siblings of one another
            yield captures, parts

    def _together(self, rule: Entry) -> list[_Together]:
        together = []
        for _, parts in self._groups(rule):
            if rule.values["acyclic"] != "siblings":
                together.append(_Together(set(parts), math.inf))
                continue
            by_part: dict[str, set[int]] = {}
            for item, part in parts.items():
                by_part.setdefault(part, set()).add(item)
            for part, items in by_part.items():
                deepest = self._level_of(part, items) + rule.values.get("depth", math.inf)
                together.append(_Together(items, deepest))
        return together

    def _level_of(self, part: str, items: set[int]) -> int:
        """That of its folder, or else of the one that holds all its files."""
        paths = [self.finder.names[item].lstrip("/") for item in items]  # an id may start with one
        shared = posixpath.commonpath(paths)
        if shared.startswith(f"{part}/"):
            shared = part
        return len(list(filter(None, shared.split("/"))))


CONSTRAINT: type[Constraint] = Acyclic
