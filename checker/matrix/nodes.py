"""A matrix applied to the nodes of one graph.

Each pattern is matched once. A node then carries bit sets of the rules that name it, so judging
an edge is one `and`, however many rules there are.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, count
from operator import and_, gt, not_
from typing import Literal, NamedTuple

from archline.checker.files.globs import id_matcher, is_glob, literal_prefix
from archline.checker.files.paths import starting_with
from archline.checker.matrix.reader import Matrix, Rule
from archline.checker.model.graph import Graph
from archline.checker.model.tangles import Successors, chains_between


class Verdict(NamedTuple):
    basis: Literal["deny", "allow", "unlisted", "default"]
    matched: list[str]  # ids of the rules whose source matches, in file order
    denied_by: int | None  # position of the first rule that denies

    @property
    def allowed(self) -> bool:
        return self.basis in ("allow", "default")


class NodeFinder:
    """Which nodes of a graph a matrix pattern matches."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._found: dict[str, Sequence[int]] = {}

    def find(self, pattern: str) -> Sequence[int]:
        if pattern not in self._found:
            members = self._members(pattern) if self._graph.containers else ()
            by_id = self._by_id(pattern)
            self._found[pattern] = sorted({*by_id, *members}) if members else by_id
        return self._found[pattern]

    def find_with_members(self, pattern: str) -> Sequence[int]:
        found, members = self.find(pattern), set[int]()
        # Outermost first, so that no member is listed again for each container around it.
        for node in sorted(found, key=self._graph.nesting_order):
            if node not in members:
                members.update(self._graph.members(node))
        return sorted(members.union(found))

    @cached_property
    def _sorted_ids(self) -> list[str]:
        return sorted(self._graph.ids)

    @cached_property
    def _longest_container_id(self) -> int:
        return max(len(self._graph.ids[node]) for node in self._graph.containers)

    def _by_id(self, pattern: str) -> list[int]:
        index = self._graph.index
        if not is_glob(pattern):
            return [index[pattern]] if pattern in index else []
        prefix = literal_prefix(pattern)
        span = starting_with(self._sorted_ids, prefix)
        ids: Iterable[str] = self._sorted_ids[span.start : span.stop]
        if span and pattern != prefix + "*":
            ids = filter(id_matcher(pattern), ids)
        return list(map(index.__getitem__, ids))

    def _members(self, pattern: str) -> list[int]:
        """`back.*` also means the members of the container `back` that match `*`."""
        graph, found = self._graph, list[int]()
        pending: list[tuple[int | None, int]] = [(None, 0)]
        seen = set(pending)
        while pending:
            outer, start = pending.pop()
            name = pattern[start : start + self._longest_container_id + 1]
            for dot in (at for at, character in enumerate(name) if character == "."):
                container, rest = graph.index.get(name[:dot], -1), start + dot + 1
                inside = outer is None or graph.contains(outer, container)
                if container in graph.containers and inside and (container, rest) not in seen:
                    found += self._inside(container, pattern[rest:])
                    seen.add((container, rest))
                    pending.append((container, rest))
        return found

    def _inside(self, container: int, pattern: str) -> list[int]:
        """Goes through the members, or the ids that start as `pattern` does: whichever is fewer."""
        graph = self._graph
        alike = starting_with(self._sorted_ids, literal_prefix(pattern))
        if len(alike) <= graph.member_count(container):
            return [node for node in self._by_id(pattern) if graph.contains(container, node)]
        matches = id_matcher(pattern)
        return [node for node in graph.members(container) if matches(graph.ids[node])]


class Ruling:
    """`with_members` makes a pattern that matches a container match all that is in it too."""

    def __init__(self, matrix: Matrix, graph: Graph, *, with_members: bool = False) -> None:
        self.matrix = matrix
        finder = NodeFinder(graph)
        self.find = finder.find_with_members if with_members else finder.find
        self._size = len(graph.ids)
        self._sourcing = self._rule_sets([r.source] if r.source else [] for r in matrix.rules)
        self._allowing = self._rule_sets(rule.allow for rule in matrix.rules)
        self._denying = self._rule_sets(rule.deny for rule in matrix.rules)
        self.layer_of: dict[int, int] = {}
        for position, layer in reversed(list(enumerate(matrix.layers))):
            for pattern in layer.members:
                self.layer_of.update(dict.fromkeys(self.find(pattern), position))

    def verdict(self, source: int, target: int) -> Verdict:
        rules = self._sourcing[source]
        matched = [self.matrix.rules[position].id for position in _bits(rules)]
        if denying := rules & self._denying[target]:
            return Verdict("deny", matched, next(_bits(denying)))
        if rules & self._allowing[target]:
            return Verdict("allow", matched, None)
        return Verdict("unlisted" if self.matrix.deny_by_default else "default", matched, None)

    def rules_for(self, source: int, target: int) -> tuple[list[Rule], list[Rule]]:
        """The rules whose source matches, and those of them that deny."""
        matched, rules = self._sourcing[source], self.matrix.rules
        denying = matched & self._denying[target]
        return [rules[at] for at in _bits(matched)], [rules[at] for at in _bits(denying)]

    def climbs(self, source: int, target: int) -> bool:
        return self.layer_of.get(source, -1) > self.layer_of.get(target, len(self.matrix.layers))

    def permits(self, source: int, target: int) -> bool:
        return self.verdict(source, target).allowed and not self.climbs(source, target)

    def sort_of(self, node: int) -> object:
        """Equal for nodes that the matrix cannot tell apart."""
        return (
            self._sourcing[node],
            self._allowing[node],
            self._denying[node],
            self.layer_of.get(node),
        )

    def forbidden(self, sources: Sequence[int], targets: Sequence[int]) -> list[int]:
        """The positions of the pairs that the rules do not allow."""
        rules = list(map(self._sourcing.__getitem__, sources))
        denied = map(and_, rules, map(self._denying.__getitem__, targets))
        found = set(compress(count(), denied))
        if self.matrix.deny_by_default:
            allowed = map(and_, rules, map(self._allowing.__getitem__, targets))
            found.update(compress(count(), map(not_, allowed)))
        return sorted(found)

    def upward(self, sources: Sequence[int], targets: Sequence[int]) -> list[int]:
        """The positions of the pairs that lead from a lower layer to a higher one."""
        if not self.layer_of:
            return []
        # A node in no layer counts as above all when it starts an edge, and below all at its end.
        as_start, as_end = [-1] * self._size, [len(self.matrix.layers)] * self._size
        for node, layer in self.layer_of.items():
            as_start[node] = as_end[node] = layer
        climbs = map(gt, map(as_start.__getitem__, sources), map(as_end.__getitem__, targets))
        return list(compress(count(), climbs))

    def denied_chains(self, onward: Successors) -> Iterator[tuple[int, list[int]]]:
        """For each transitive rule, by position, a shortest chain from a source to what it denies.

        A direct edge is left to `forbidden`, and a chain through another source to that one.
        """
        for position, rule in enumerate(self.matrix.rules):
            if rule.transitive:
                denied = {node for pattern in rule.deny for node in self.find(pattern)}
                chains = chains_between(set(self.sources_of(rule)), denied, onward)
                yield from ((position, chain) for chain in chains if len(chain) > 2)

    def sources_of(self, rule: Rule) -> Sequence[int]:
        return self.find(rule.source) if rule.source else ()

    def _rule_sets(self, patterns_by_rule: Iterable[Sequence[str]]) -> list[int]:
        by_pattern: dict[str, int] = {}
        for position, patterns in enumerate(patterns_by_rule):
            for pattern in patterns:
                by_pattern[pattern] = by_pattern.get(pattern, 0) | 1 << position
        sets = [0] * self._size
        for pattern, rules in by_pattern.items():
            for node in self.find(pattern):
                sets[node] |= rules
        return sets


def _bits(number: int) -> Iterator[int]:
    while number:
        lowest = number & -number
        yield lowest.bit_length() - 1
        number ^= lowest
