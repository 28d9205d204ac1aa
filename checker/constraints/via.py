"""`via`: `acyclic` is about only the cycles in which the source makes a certain import."""

from collections.abc import Iterator, Set
from typing import Any, NamedTuple, Self

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import JsonSchema, ListOf, Mismatch, Shape, Table
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.judging.scope import Qualifier, Scope
from archline.checker.matrix.model import Entry
from archline.checker.matrix.on_files.import_sorts import SORT_FIELDS, has_all_sorts, is_of_sort
from archline.checker.matrix.selectors import NO_CAPTURES, Captures, one_or_more

_IMPORTS = Table(
    {
        "from": one_or_more("The importers. By default, all of the source.", forbids=True),
        "to": one_or_more("What they import.", forbids=True),
        **SORT_FIELDS,
    },
    required=["to"],
)


class _NeedsAcyclic(Shape):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if "via" in value and "acyclic" not in value:
            yield Mismatch((*path, "via"), 'stands only beside "acyclic"')

    def keywords(self) -> JsonSchema:
        return {"dependentRequired": {"via": ["acyclic"]}}


class _Ends(NamedTuple):
    importers: Set[int]
    targets: Set[int]


class Via(Qualifier):
    fields = {
        "via": ListOf(
            _IMPORTS,
            "Only a cycle in which the source makes one of these imports counts.",
            may_be_empty=False,
        )
    }
    conditions = (_NeedsAcyclic(),)

    def makes_a_cycle_count(self, scope: Scope, dependency: int) -> bool:
        dependencies = scope.dependencies
        for position, values in enumerate(scope.rule.values["via"]):
            importers, targets = self._ends(scope.rule, position, scope.captures)
            if dependencies.sources[dependency] not in importers:
                continue
            if dependencies.targets[dependency] not in targets:
                continue
            if is_of_sort(values, scope.captures, dependencies, dependency):
                return True
        return False

    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        if "via" not in rule.values:
            return True
        if "via" not in old_rule.values:
            return False
        old_entries = range(len(old_rule.values["via"]))
        return all(self._upholds(rule, old, old_rule, position) for position in old_entries)

    def _upholds(self, rule: Entry, old: Self, old_rule: Entry, old_position: int) -> bool:
        """Whether one of the rule's entries matches all that an old one did."""
        old_values = old_rule.values["via"][old_position]
        if old_values in rule.values["via"]:
            return True
        if any(use.selector.placeholders for use in (*rule.uses, *old_rule.uses)):
            return False
        before = old._ends(old_rule, old_position, NO_CAPTURES)
        for position, values in enumerate(rule.values["via"]):
            now = self._ends(rule, position, NO_CAPTURES)
            has_ends = before.importers <= now.importers and before.targets <= now.targets
            if has_ends and has_all_sorts(values, old_values):
                return True
        return False

    def _ends(self, rule: Entry, position: int, captures: Captures) -> _Ends:
        key = (rule, position, tuple(captures.items()))
        if key not in self._found:
            finder = self.finder.with_members()
            importers = finder.possible(
                rule.selectors("via", position, "from") or rule.sources, captures
            )
            targets = finder.possible(rule.selectors("via", position, "to"), captures)
            self._found[key] = _Ends(importers, targets)
        return self._found[key]

    @cached_property
    def _found(self) -> dict[object, _Ends]:
        return {}


CONSTRAINT: type[Constraint] = Via
