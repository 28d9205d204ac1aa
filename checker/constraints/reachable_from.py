"""`reachableFrom`: dependencies must lead to each source from one of some entry points."""

from collections.abc import Iterable, Iterator, Set
from typing import Self

from archline.canonical.base.schema import Flag, Needs
from archline.canonical.base.wording import some
from archline.checker.matrix.constraint import Constraint, MatrixChange, Reach
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.finder import Items
from archline.checker.matrix.judging.per_file import PerFileConstraint
from archline.checker.matrix.judging.scope import Scope
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import Patterns
from archline.checker.model.codes import Code
from archline.checker.model.examples import edge_example, files_example
from archline.checker.model.findings import Finding

_BY_PATH = '"source":{"path":"app"},"reachableFrom":[{"path":"app/main.py"}]'
_BY_ID = '{"rules":[{"id":"R1","source":"*","reachableFrom":["web"]}]}'

UNREACHABLE_FILE = Code(
    "SRC_UNREACHABLE",
    "error",
    category="code",
    lies_in="code",
    meaning="No chain of imports leads to a source file from anything in a rule's `reachableFrom`.",
    why="Code that nothing runs is still read, searched and kept up to date.",
    fix="Delete the file, import it, or if it is an entry point, add it to `reachableFrom`.",
    bad=files_example(_BY_PATH, "# app/main.py\n# app/old.py\n"),
    good=files_example(_BY_PATH, "# app/main.py\nfrom . import old\n# app/old.py\n"),
)
UNREACHABLE_NODE = Code(
    "UNREACHABLE_NODE",
    "error",
    category="boundaries",
    meaning="No chain of edges leads to a node from anything in a rule's `reachableFrom`, or a "
    "rule denies `orphans` and the node has no edge.",
    why="Either nothing uses that part, or the diagram does not show what does.",
    fix="Draw what depends on it, or remove it.",
    bad=edge_example("stock", "orders", _BY_ID),
    good=edge_example("orders", "stock", _BY_ID),
)


class ReachableFrom(PerFileConstraint):
    is_a_duty = True
    fields = {
        "reachableFrom": Patterns("Each source is reached from one of these.", forbids=True),
        "entriesToo": Flag("A source that is in reachableFrom must be reached from another."),
    }
    conditions = (Needs("entriesToo", "reachableFrom", 'stands only beside "reachableFrom"'),)

    def reading_for(self, rule: Entry) -> tuple[Iterable[int], Reach]:
        return self._entry_points(rule), "onward in any zone"

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        finder = self.finder.with_members()
        code = dependencies.pick(for_edges=UNREACHABLE_NODE, for_imports=UNREACHABLE_FILE)
        for rule in filter(dependencies.are_complete_for, self.entries):
            if not self._entry_points(rule):
                continue  # that is RULE_UNMATCHED, and a finding for every file would bury it
            selectors = rule.selectors("reachableFrom")
            for captures, sources in finder.groups(rule.sources):
                scope = self.scope(rule, dependencies, captures)
                entries = finder.parts(selectors, captures).keys()
                wanted = finder.parts(sources, captures).keys()
                reached = _reached(entries, wanted, scope)
                if rule.values.get("entriesToo"):
                    reached -= _reached_by_no_other(set(scope.judged(entries)), scope)
                starts = some([each.describe(captures) for each in selectors])
                for item in scope.judged(sorted(wanted - reached)):
                    words = f"nothing leads to {dependencies.names[item]} from {starts}"
                    breach = Breach.of_rule(rule, code, words)
                    yield dependencies.finding_about(item, breach, "use it or delete it")

    def asks_as_much(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        """A new file may well be an entry point."""
        if old_rule.values.get("entriesToo") and not rule.values.get("entriesToo"):
            return False
        # A source that several values of the captures have must be reached from each one's entries.
        entries_of: dict[int, list[Items]] = {}
        for sources, entries in self._groups(rule):
            older = Items(set(filter(change.was_there, entries)))
            for source in sources:
                entries_of.setdefault(source, []).append(older)
        for old_sources, old_entries in old._groups(old_rule):
            kept = entries_of.keys() & old_sources
            for demands in {tuple(entries_of[source]) for source in kept}:
                if not any(each.items <= old_entries for each in demands):
                    return False
        return True

    def _groups(self, rule: Entry) -> Iterator[tuple[Set[int], Set[int]]]:
        """The sources and the entry points, for each value of the captures."""
        finder = self.finder.with_members()
        for captures, sources in finder.groups(rule.sources):
            entries = finder.parts(rule.selectors("reachableFrom"), captures)
            yield finder.parts(sources, captures).keys(), entries.keys()

    def _entry_points(self, rule: Entry) -> set[int]:
        return self.finder.with_members().all_matches(rule.selectors("reachableFrom"))


def _reached(starts: Iterable[int], wanted: Set[int], scope: Scope) -> set[int]:
    """Those of the `wanted` items that are reached. The search ends once all of them are."""
    dependencies = scope.dependencies
    seen = set(starts)
    frontier = set(seen)
    missing = set(wanted) - seen
    while frontier and missing:
        steps = [step for item in frontier for step in dependencies.leaving.get(item, ())]
        onward = {dependencies.targets[step] for step in scope.existing(steps)}
        onward.update(*map(dependencies.companions, frontier))
        frontier = onward - seen
        seen |= frontier
        missing -= frontier
    return set(wanted) - missing


def _reached_by_no_other(entries: set[int], scope: Scope) -> set[int]:
    """The entry points that no other leads to. One that has no other is spared."""
    if len(entries) < 2:
        return set()
    dependencies = scope.dependencies
    # Two for each item are enough to tell whether one is not the item itself.
    origins: dict[int, set[int]] = {}
    pending = [(entry, entry) for entry in entries]
    while pending:
        item, origin = pending.pop()
        for step in scope.existing(dependencies.leaving.get(item, ())):
            target = dependencies.targets[step]
            known = origins.setdefault(target, set())
            if origin not in known and len(known) < 2:
                known.add(origin)
                pending.append((target, origin))
    return {entry for entry in entries if origins.get(entry, set()) <= {entry}}


CONSTRAINT: type[Constraint] = ReachableFrom
