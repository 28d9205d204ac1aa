"""`except`: some dependencies do not exist for a rule."""

from collections.abc import Iterator, Mapping, Set
from typing import Any, NamedTuple, Self

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import Flag, ListOf, String, Table
from archline.checker.matrix.constraint import Constraint, MatrixChange, Reach
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.finder import Bits, Items
from archline.checker.matrix.judging.scope import Qualifier, Scope
from archline.checker.matrix.model import Entry
from archline.checker.matrix.on_files.import_sorts import SORT_FIELDS, has_all_sorts, is_of_sort
from archline.checker.matrix.selectors import NO_CAPTURES, Captures, Selector, one_or_more

_EXCEPTION = Table(
    {
        "from": one_or_more("The importers.", forbids=False),
        "to": one_or_more("What they import. It may use what from captures.", forbids=False),
        "reason": String("Why the rule does not hold here."),
        "optional": Flag("It may match no dependency."),
        **SORT_FIELDS,
    },
    required=["from", "to"],
)


class _Cut(NamedTuple):
    """What one exception lets some source depend on."""

    position: int
    values: Mapping[str, Any]
    targets: Items
    captures: Captures

    def has(self, dependencies: Dependencies, dependency: int) -> bool:
        if dependencies.targets[dependency] not in self.targets.items:
            return False
        if not dependencies.are_imports:
            return True
        return is_of_sort(self.values, self.captures, dependencies, dependency)

    def is_as_wide_as(self, other: "_Cut") -> bool:
        """In the sorts of import that it matches."""
        return has_all_sorts(self.values, other.values)


_Cuts = dict[int, list[_Cut]]  # by source


class Exceptions(Qualifier):
    only_drops_imports = True
    fields = {
        "except": ListOf(_EXCEPTION, "These dependencies do not exist for the rule, in chains too.")
    }

    @classmethod
    def qualifies(cls, rule: Entry) -> bool:
        return bool(rule.values.get("except"))

    def reading_for(self, rule: Entry) -> tuple[Set[int], Reach]:
        """Whether an exception matches anything cannot be told without reading its importers."""
        importers = set()
        for position, exception in enumerate(rule.values["except"]):
            if not exception.get("optional"):
                importers |= self.finder.all_matches(_end(rule, position, "from"))
        return importers, "starts"

    def keeps(self, scope: Scope, dependency: int) -> bool:
        dependencies = scope.dependencies
        cuts = self._cuts(scope.rule, scope.captures).get(dependencies.sources[dependency], ())
        return not any(cut.has(dependencies, dependency) for cut in cuts)

    def spared(self, rule: Entry, captures: Captures, source: int) -> Bits:
        spared = 0
        for cut in self._cuts(rule, captures).get(source, ()):
            spared |= cut.targets.bits
        return spared

    def unused(self, dependencies: Dependencies) -> Iterator[tuple[Entry, JsonPath]]:
        for rule in self.entries:
            exceptions = enumerate(rule.values["except"])
            unused = {position for position, values in exceptions if not values.get("optional")}
            for source, cuts in self._cuts(rule, NO_CAPTURES).items() if unused else ():
                steps = dependencies.leaving.get(source, ())
                for cut in cuts:
                    if cut.position in unused and any(cut.has(dependencies, s) for s in steps):
                        unused.remove(cut.position)
            for position in sorted(unused):
                yield rule, ("except", position)

    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        old_cuts = old._cuts(old_rule, NO_CAPTURES)
        new_cuts = self._cuts(rule, NO_CAPTURES)
        if not new_cuts:
            return True
        concern = old.concern_of(old_rule)
        compared = set()  # the sources of one exception all have the same cuts
        for source, cuts in new_cuts.items():
            former = old_cuts.get(source, [])
            key = (tuple(map(id, cuts)), tuple(map(id, former)))
            if key in compared or source not in concern.sources or not change.can_depend(source):
                continue
            if not change.was_there(source) and _states_the_same(rule, old_rule):
                continue
            compared.add(key)
            for cut in cuts:
                wider = [each.targets.items for each in former if each.is_as_wide_as(cut)]
                freed = set(cut.targets.items & concern.targets).difference(*wider)
                if any(map(change.was_there, freed)):
                    return False
        return True

    def _cuts(self, rule: Entry, captures: Captures) -> _Cuts:
        """With no `captures`, those for every value."""
        if not self.qualifies(rule):
            return {}
        if rule not in self._rules_with_captures:
            captures = NO_CAPTURES
        key = (rule, tuple(captures.items()))
        if key not in self._found:
            self._found[key] = self._find_cuts(rule, captures)
        return self._found[key]

    def _find_cuts(self, rule: Entry, given: Captures) -> _Cuts:
        finder = self.finder.with_members()
        cuts: _Cuts = {}
        for position, values in enumerate(rule.values["except"]):
            for captures, sources in finder.groups(_end(rule, position, "from"), given):
                targets: set[int] = set()
                for more, alike in finder.groups(_end(rule, position, "to"), captures):
                    targets |= finder.possible(alike, more)
                cut = _Cut(position, values, Items(targets), captures)
                for source in finder.possible(sources, captures):
                    cuts.setdefault(source, []).append(cut)
        return cuts

    @cached_property
    def _found(self) -> dict[object, _Cuts]:
        return {}

    @cached_property
    def _rules_with_captures(self) -> set[Entry]:
        """Those whose exceptions differ from one value of the rule's captures to the next."""
        rules = set()
        for rule in self.entries:
            if any(use.key == "except" and use.selector.placeholders for use in rule.uses):
                rules.add(rule)
            if any("{" in values.get("named", "") for values in rule.values["except"]):
                rules.add(rule)
        return rules


def _end(rule: Entry, position: int, end: str) -> list[Selector]:
    return rule.selectors("except", position, end)


def _states_the_same(rule: Entry, old_rule: Entry) -> bool:
    return rule.values.get("except") == old_rule.values.get("except")


CONSTRAINT: type[Constraint] = Exceptions
