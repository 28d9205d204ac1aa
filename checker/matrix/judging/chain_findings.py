"""The findings for the chains that break one ban."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from archline.canonical.base.wording import some
from archline.checker.matrix.dependencies import Dependencies, DrawnEdges
from archline.checker.matrix.judging.ban import Ban
from archline.checker.matrix.judging.bans import BanConstraint
from archline.checker.matrix.judging.chains import Chains, steps_towards
from archline.checker.matrix.judging.route import Route
from archline.checker.matrix.on_files.file_imports import FileImports
from archline.checker.model.findings import Finding, Focus, part_of_kind
from archline.checker.model.place import Ends
from archline.checker.model.routes import shortest_path

_MOST_STEPS_WEIGHED = 50  # when choosing among several that are to blame


class ChainFindings:
    """Only the shortest chains are shown. The steps of all are parts, so no record hides one."""

    def __init__(self, constraint: BanConstraint, ban: Ban, dependencies: Dependencies) -> None:
        self._constraint = constraint
        self._ban = ban
        self._rule = ban.rule
        self._dependencies = dependencies
        self._sources = dependencies.sources
        self._targets = dependencies.targets

    def __iter__(self) -> Iterator[Finding]:
        dependencies = self._dependencies
        for chains in self._chains():
            if isinstance(dependencies, DrawnEdges):
                yield from self._of_edges(dependencies, chains)
            elif self._rule.names_nodes:
                yield from self._of_nodes(chains)
            else:
                yield from self._of_files(chains)

    def _chains(self) -> Iterator[Chains]:
        """Of each group of sources that is reported together."""
        ban = self._ban
        stops = ban.stops
        candidates = steps_towards(self._dependencies, ban.sources, ban.targets.keys(), stops)
        if not candidates:
            return
        scope = self._constraint.scope(ban.rule, self._dependencies, ban.captures)
        every = Chains(self._dependencies, candidates, ban.sources, ban.targets, stops)
        every = every.narrowed(steps=scope.counted(every.steps))
        for first, *others in self._groups(every):
            reached = map(self._targets.__getitem__, every.last_steps)
            ends = {target for target in reached if ban.forbids(first, target)}
            chains = every.narrowed(starts={first, *others}, ends=ends)
            if self._dependencies.are_imports:
                chains = chains.narrowed(steps=scope.unexcused(chains.steps))
            if chains.steps:
                yield chains

    def _groups(self, chains: Chains) -> list[list[int]]:
        groups: dict[Hashable, list[int]] = {}
        for source in sorted({self._sources[step] for step in chains.first_steps}):
            key = self._ban.class_of(source)
            if self._rule.names_nodes or not self._dependencies.are_imports:
                key = (key, self._name_of(source))
            groups.setdefault(key, []).append(source)
        return list(groups.values())

    def _of_edges(self, edges: DrawnEdges, chains: Chains) -> Iterator[Finding]:
        """One for each node that is reached. `deny` reports one that has a direct edge too."""
        start = self._sources[chains.first_steps[0]]
        parts = self._parts(chains.steps)
        for last_steps in self._by_target(chains).values():
            end = self._targets[last_steps[0]]
            if end in edges.successors[start]:
                continue
            ends = Ends(edges.names[start], edges.names[end])
            chain = chains.shortest(last_steps)
            if not edges.steps_in_doubt(chain, ends, self._rule):
                to_end = chains.narrowed(ends={end})
                in_doubt = edges.steps_in_doubt(to_end.steps, ends, self._rule)
                if not in_doubt:
                    continue
                chain = to_end.through(in_doubt[0])
            yield self._finding(chain).with_parts(parts)
            parts = set()

    def _of_files(self, chains: Chains) -> Iterator[Finding]:
        """One for each file that imports a target, since that is where most chains are cut."""
        groups = chains.by_last_importer.values()
        route_of: dict[int, Route] = {}
        for steps in groups:
            route = Route(set(steps), steps.copy, self._parts_of, partial(self._focus, chains))
            route_of.update(dict.fromkeys(steps, route))
        for steps in groups:
            route = route_of[steps[0]]
            chain = chains.shortest(chains.last_among(steps))
            route.borrowed = {step: route_of[step] for step in chain if route_of[step] is not route}
            parts = frozenset(self._parts(steps))
            yield self._finding(chain)._replace(parts=parts, focus_on=route)

    def _of_nodes(self, chains: Chains) -> Iterator[Finding]:
        """One for each import behind the first step of the shortest way to each node."""
        findings: list[Finding] = []
        shown: set[int] = set()
        for last_steps in self._by_target(chains).values():
            to_node = chains.narrowed(ends={self._targets[step] for step in last_steps})
            first_steps = self._first_steps_of_shortest(to_node)
            shown.update(first_steps)
            findings += self._of_statements(to_node, first_steps)
        parts = self._parts([step for step in chains.steps if step not in shown])
        parts.update(part for part in self._parts(list(shown)) if not part.startswith("(importer)"))
        for step in set(chains.first_steps) - shown:
            parts.add(part_of_kind("importer", self._dependencies.names[self._sources[step]]))
        first, *others = findings
        yield first.with_parts(first.parts | parts)
        yield from others

    def _of_statements(self, chains: Chains, first_steps: list[int]) -> Iterator[Finding]:
        assert isinstance(self._dependencies, FileImports)
        among = set(chains.steps)
        # The first finding also stands for the chains that start with no statement that is shown.
        not_shown = sorted(set(chains.first_steps).difference(first_steps))
        for statement in self._dependencies.statements(first_steps):
            shortest_first = sorted(map(chains.through, statement), key=len)
            findings = list(map(self._finding, shortest_first))
            parts = frozenset().union(*(finding.parts for finding in findings))
            route = self._route_from(chains, among, statement + not_shown)
            yield findings[0]._replace(parts=parts, focus_on=route)
            not_shown = []

    def _first_steps_of_shortest(self, chains: Chains) -> list[int]:
        """Those into the node through which the fewest other nodes lie between the two ends."""
        numbers: dict[str, int] = {}
        onward: dict[int, set[int]] = {}
        for step in chains.steps[len(chains.first_steps) :]:
            source, target = (
                numbers.setdefault(self._name_of(item), len(numbers))
                for item in (self._sources[step], self._targets[step])
            )
            onward.setdefault(source, set()).add(target)
        by_node: dict[int, list[int]] = {}
        for step in sorted(chains.first_steps, key=self._order_of_target):
            by_node.setdefault(numbers[self._name_of(self._targets[step])], []).append(step)
        start = len(numbers)
        end = numbers[self._name_of(self._targets[chains.last_steps[0]])]

        def successors(node: int) -> list[int]:
            return list(by_node) if node == start else sorted(onward.get(node, ()))

        return sorted(by_node[shortest_path(start, successors, end.__eq__)[1]])

    def _route_from(self, chains: Chains, among: set[int], first_steps: list[int]) -> Route:
        def show(steps: Sequence[int]) -> Focus:
            return self._focus(chains.starting_with(first_steps), steps)

        return Route(among, lambda: chains.starting_with(first_steps).steps, self._parts_of, show)

    def _focus(self, chains: Chains, blamed: Sequence[int]) -> Focus:
        step = min(blamed[:_MOST_STEPS_WEIGHED], key=lambda each: len(chains.through(each)))
        finding = self._finding(chains.through(step), blamed=step)
        return finding.focus._replace(place=self._dependencies.place(step))

    def _finding(self, chain: list[int], blamed: int | None = None) -> Finding:
        start = self._sources[chain[0]]
        items = [start, *(self._targets[step] for step in chain)]
        names = list(dict.fromkeys(map(self._name_of, items[:-1])))
        between = names[1:] or [self._dependencies.names[item] for item in items[1:-1]]
        through = f", as it does through {some(between)}"
        breach = self._constraint.breach_of(
            self._ban, self._dependencies, start, items[-1], through
        )
        # With `via`, a direct dependency between the same two is a new finding.
        breach.about = {**breach.about, "via": "a chain"}
        breach.evidence = {**breach.evidence, "chain": [*names, self._name_of(items[-1])]}
        if blamed is not None:
            breach.evidence = {**breach.evidence, "import": self._dependencies.evidence(blamed)}
        [finding] = self._dependencies.findings(chain, breach)
        return finding

    def _by_target(self, chains: Chains) -> dict[str, list[int]]:
        groups: dict[str, list[int]] = {}
        for step in chains.nearest_last_steps():
            groups.setdefault(self._name_of(self._targets[step]), []).append(step)
        return groups

    def _parts(self, steps: Sequence[int]) -> set[str]:
        return set().union(*map(self._parts_of, steps))

    def _parts_of(self, step: int) -> set[str]:
        return self._dependencies.parts_of(step, self._rule)

    def _name_of(self, item: int) -> str:
        return self._dependencies.name_in(item, self._rule)

    def _order_of_target(self, step: int) -> int:
        return self._dependencies.order_of(self._targets[step])
