"""`allow`, `deny` and the matrix's `default`: which nodes may depend on which.

Each node carries sets of the rules that name it, as the bits of a number. Judging a dependency is
then one `&`, however many rules there are, which the row "check, 200 rules" needs. That serves the
rules which say the same of all the imports between two nodes. `deny` and `unlisted` have the rest.
"""

from collections.abc import Hashable, Iterator, Sequence, Set
from itertools import compress, count
from operator import and_, not_
from typing import Literal, Self

from archline.canonical.base.cached import cached_property
from archline.canonical.base.wording import some
from archline.checker.matrix.constraint import (
    Constraint,
    DiagramChange,
    MatrixChange,
    PairConstraint,
)
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.finder import Bits, Items, bits_of, items_in
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.matrix.selectors import Patterns, Selector
from archline.checker.model.codes import Code
from archline.checker.model.examples import edge_example, import_example
from archline.checker.model.graph import Pair, look_up

_WEB_DENIES_STOCK = '{"rules":[{"id":"R1","source":"web","deny":["stock"]}]}'
_STOCK_DENIES_WEB = '# shop.matrix.json\n{"rules":[{"id":"R1","source":"stock","deny":["web"]}]}\n'

DISALLOWED_EDGE = Code(
    "UML023_DISALLOWED_EDGE",
    "error",
    category="boundaries",
    meaning='A rule of the matrix denies an edge, or the matrix has `"default": "deny"` and no '
    "rule allows it.",
    why="The matrix records which dependencies the team has agreed to. This one crosses a "
    "boundary that someone drew on purpose.",
    fix="Remove the edge, route it through a node that is allowed, or change the rule. "
    "A deny always wins over an allow.",
    bad=edge_example("web", "stock", _WEB_DENIES_STOCK),
    good=edge_example("orders", "stock", _WEB_DENIES_STOCK),
)
DISALLOWED_IMPORT = Code(
    "SRC_DISALLOWED_IMPORT",
    "error",
    category="boundaries",
    lies_in="code",
    meaning="An import breaks a rule of the matrix. `drawn` in the evidence says whether the "
    "diagram shows the dependency or hides it.",
    why="The rules are there for the code. The diagram only stands for it.",
    fix="Remove the import, go through a node that is allowed, or change the rule.",
    bad=import_example(stock="import web\n", more_files=_STOCK_DENIES_WEB),
    good=import_example(more_files=_STOCK_DENIES_WEB),
)

_ON_TYPES = ("count", "ignore")
# What decides a pair: a rule's list, or else a default of deny ("unlisted") or of allow.
Basis = Literal["deny", "allow", "unlisted", "default"]


class AllowDeny(PairConstraint):
    fields = {
        "allow": Patterns(
            "Selectors. In a node id, * is any run of characters and ? is one.", forbids=False
        ),
        "deny": Patterns("Selectors as in allow. A deny wins over any allow.", forbids=True),
    }

    def basis(self, source: int, target: int) -> Basis:
        rules = self._rules_by_source[source]
        if rules & self._rules_denying[target]:
            return "deny"
        if rules & self._rules_allowing[target] or self._allows_some(source, target):
            return "allow"
        if self._denies_by_default:
            return "unlisted"
        return "default"

    def forbids(self, source: int, target: int) -> bool:
        return self.basis(source, target) in ("deny", "unlisted")

    def lacks_permission(self, source: int, target: int) -> bool:
        return self.basis(source, target) == "unlisted"

    def matched_rules(self, source: int) -> list[Entry]:
        """The rules whose `source` matches the node, in the order of the file."""
        return self._rules_in(self._rules_by_source[source])

    def denying_rules(self, source: int, target: int) -> list[Entry]:
        return self._rules_in(self._rules_by_source[source] & self._rules_denying[target])

    def breach(self, dependencies: Dependencies, source: int, target: int) -> Breach:
        code = dependencies.pick(for_edges=DISALLOWED_EDGE, for_imports=DISALLOWED_IMPORT)
        matched = [rule.name for rule in self.matched_rules(source)]
        ends = self.graph.ends_of(source, target)
        breach = None
        for rule in reversed(self.denying_rules(source, target)):
            later = breach
            refusal = f"{ends.source} may not depend on {ends.target}"
            breach = Breach.of_rule(rule, code, refusal, {"basis": "deny", "matchedRules": matched})
            breach.otherwise = later
        return breach or unlisted_breach(self.matrix, dependencies, ends, matched)

    def counts_types(self, source: int, target: int, *, by_default: bool) -> bool:
        """Whether type-only imports between the nodes count."""
        settings = {rule.type_only for rule in self._rules_on_types(source, target)}
        if "count" in settings:
            return True
        if settings == {"ignore"}:
            return False
        return by_default

    def _rules_on_types(self, source: int, target: int) -> list[Entry]:
        """The rules that deny the pair decide, or else those of the source's that say anything."""
        denying = self.denying_rules(source, target)
        return denying or list(filter(_speaks_of_types, self.matched_rules(source)))

    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        """The rules by which the type-only imports of some pair counted, or no longer do."""
        if not any(rule.type_only for rule in (*old.matrix.rules, *self.matrix.rules)):
            return
        assert isinstance(change, DiagramChange)
        for source in change.sample_sources():
            rules = old.matched_rules(source) + self.matched_rules(source)
            if not any(rule.type_only for rule in rules):
                continue
            denied = [*old._denied_by_each_rule(source), *self._denied_by_each_rule(source)]
            for target in change.sample_targets(source, denied):
                yield from self._weaker_on_types(old, change, (source, target))

    def _weaker_on_types(self, old: Self, change: DiagramChange, pair: Pair) -> list[Entry]:
        by_default = change.config_counts_types
        counted = old.counts_types(*pair, by_default=by_default)
        if not counted or self.counts_types(*pair, by_default=by_default):
            return []
        ignoring = [rule for rule in self._rules_on_types(*pair) if rule.type_only == "ignore"]
        # A new deny that spares type-only imports still forbids more than there was before.
        only_denials = bool(ignoring) and all(rule.selectors("deny") for rule in ignoring)
        if only_denials and change.was_permitted(*pair):
            return []
        counting = [rule for rule in old._rules_on_types(*pair) if rule.type_only != "ignore"]
        return counting or ignoring

    def forbidden(self, sources: Sequence[int], targets: Sequence[int]) -> list[int]:
        rules = look_up(self._rules_by_source, sources)
        denied = map(and_, rules, look_up(self._rules_denying, targets))
        positions = set(compress(count(), denied))
        if self._denies_by_default:
            allowed = map(and_, rules, look_up(self._rules_allowing, targets))
            for position in compress(count(), map(not_, allowed)):
                if not self._allows_some(sources[position], targets[position]):
                    positions.add(position)
        return sorted(positions)

    def class_of(self, node: int) -> Hashable:
        return self._rules_by_source[node], *self._partly_allowed.get(node, ())

    def forbidden_to(self, source: int) -> Bits:
        denied = 0
        for nodes in self._denied_by_each_rule(source):
            denied |= nodes
        if not self._denies_by_default:
            return denied
        allowed = 0
        for rule in self.matched_rules(source):
            if rule.is_plain:
                allowed |= self._bits_of(rule.permissions)
        for permission in self._partly_allowed.get(source, ()):
            allowed |= permission.bits
        every_node = (1 << len(self.graph.ids)) - 1
        return denied | (every_node & ~allowed)

    def _denied_by_each_rule(self, source: int) -> list[Bits]:
        rules = [rule for rule in self.matched_rules(source) if rule.is_plain]
        return [self._bits_of(rule.selectors("deny")) for rule in rules]

    def _bits_of(self, selectors: list[Selector]) -> Bits:
        key = tuple(repr(selector.written) for selector in selectors)
        if key not in self._bits_by_selectors:
            self._bits_by_selectors[key] = bits_of(self.nodes.all_matches(selectors))
        return self._bits_by_selectors[key]

    @cached_property
    def _bits_by_selectors(self) -> dict[tuple[str, ...], Bits]:
        return {}

    def _allows_some(self, source: int, target: int) -> bool:
        return any(target in each.items for each in self._partly_allowed.get(source, ()))

    @cached_property
    def _partly_allowed(self) -> dict[int, list[Items]]:
        """For each source, the targets of the other rules, which may allow only some imports."""
        by_source: dict[int, list[Items]] = {}
        for rule in self.matrix.rules:
            if rule.permissions and not rule.is_plain:
                for sources, targets in self._possibly_allowed(rule):
                    allowed = Items(targets)
                    for source in sources:
                        by_source.setdefault(source, []).append(allowed)
        return by_source

    def _possibly_allowed(self, rule: Entry) -> Iterator[tuple[Set[int], Set[int]]]:
        """Its sources and targets, for each value of the captures."""
        nodes = self.nodes
        if rule.takes_in_members:
            nodes = nodes.with_members()
        if rule.names_files and not nodes.knows_files:
            yield nodes.conceivable(rule.sources), nodes.conceivable(rule.permissions)
            return
        for captures, sources in nodes.groups(rule.sources):
            yield nodes.possible(sources, captures), nodes.possible(rule.permissions, captures)

    @cached_property
    def _denies_by_default(self) -> bool:
        return self.matrix.deny_by_default and not self.matrix.denies_files_by_default

    @cached_property
    def _rules_by_source(self) -> list[int]:
        return self._rule_sets([[] if r.names_files else r.sources for r in self.matrix.rules])

    @cached_property
    def _rules_allowing(self) -> list[int]:
        return self._rule_sets([r.permissions if r.is_plain else [] for r in self.matrix.rules])

    @cached_property
    def _rules_denying(self) -> list[int]:
        denied = [rule.selectors("deny") if rule.is_plain else [] for rule in self.matrix.rules]
        return self._rule_sets(denied)

    def _rule_sets(self, selectors_by_rule: list[list[Selector]]) -> list[int]:
        """For each node, the set of the rules that have a selector which matches it."""
        rules_by_pattern: dict[str, int] = {}
        sets = [0] * len(self.graph.ids)
        for position, selectors in enumerate(selectors_by_rule):
            bit = 1 << position
            for selector in selectors:
                if selector.is_bare:
                    rules_by_pattern[selector.text] = rules_by_pattern.get(selector.text, 0) | bit
                    continue
                for node in self.nodes.all_matches([selector]):
                    sets[node] |= bit
        for pattern, rules in rules_by_pattern.items():
            for node in self.nodes.find(pattern):
                sets[node] |= rules
        # The nodes of one class share one number, so that few are fetched from memory.
        shared: dict[int, int] = {}
        return list(map(shared.setdefault, sets, sets))

    def _rules_in(self, rule_set: int) -> list[Entry]:
        return [self.matrix.rules[position] for position in items_in(rule_set)]


def unlisted_breach(
    matrix: Matrix, dependencies: Dependencies, ends: tuple[str, str], matched: list[str]
) -> Breach:
    """`matched` are the names of the source's rules, of which none allows the dependency."""
    source, target = ends
    message = f"{source} may not depend on {target}: the default is deny, and no rule allows it"
    if matched:
        message += f" (its rules: {some(matched)})"
    return Breach(
        dependencies.pick(for_edges=DISALLOWED_EDGE, for_imports=DISALLOWED_IMPORT),
        message,
        way_out=f"allow it in {matrix.place_of(('rules',))}",
        about={},
        evidence={"basis": "unlisted", "matchedRules": matched},
        names=["default"],
    )


def _speaks_of_types(rule: Entry) -> bool:
    """Beside a limit alone, `typeOnly` says only what that limit counts."""
    if rule.has_limit and not (rule.permissions or rule.selectors("deny")):
        return False
    return rule.type_only in _ON_TYPES


CONSTRAINT: type[Constraint] = AllowDeny
