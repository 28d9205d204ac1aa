"""The base of `maxFanOut` and `maxFanIn`, which differ only in the end that they look from."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence, Set
from typing import ClassVar, NamedTuple

from archline.canonical.base.wording import plural, some
from archline.checker.matrix.constraint import MatrixChange
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.judging.limits import Excess, Limit
from archline.checker.matrix.judging.scope import Scope
from archline.checker.matrix.model import Entry
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.on_files.file_imports import FileImports
from archline.checker.matrix.on_files.files import FileFinder
from archline.checker.matrix.selectors import NODE_KINDS, Captures, Selector
from archline.checker.model.codes import Code
from archline.checker.model.findings import Subject

_NameOf = Callable[[int], str]  # gives the name of the hub that a file is, or is in


class Hub(NamedTuple):
    """What has a fan: a node, or else a file or a Go package."""

    name: str
    node: int | None


class FanLimit(Limit):
    for_edges: ClassVar[Code]
    for_imports: ClassVar[Code]
    words: ClassVar[str]  # between the hub and the number
    remedy: ClassVar[str]

    @abstractmethod
    def ends(self, dependencies: Dependencies) -> tuple[Sequence[int], Sequence[int]]:
        """The hub's end of each dependency, and the other end of each."""

    @property
    def nodes(self) -> NodeFinder:
        """Those that the items are, or belong to."""
        if isinstance(self.finder, FileFinder):
            return self.finder.node_finder
        return super().nodes

    def excesses(self, dependencies: Dependencies) -> Iterator[Excess]:
        rules = list(filter(dependencies.are_complete_for, self.entries))
        if not rules:
            return
        name_of: _NameOf = self.finder.names.__getitem__
        if isinstance(dependencies, FileImports):
            name_of = dependencies.unit_of
        near_ends, _ = self.ends(dependencies)
        steps_at: dict[int, list[int]] = {}
        for step, item in enumerate(near_ends):
            steps_at.setdefault(item, []).append(step)
        for rule in rules:
            for captures, hub, items in self._hubs(rule, name_of):
                scope = self.scope(rule, dependencies, captures)
                if hub.node is None:
                    items = scope.judged(items)
                steps = [step for item in items for step in steps_at.get(item, ())]
                fan = self._fan_over_limit(hub, steps, scope)
                if fan:
                    yield self._excess(hub, items[0], fan, scope)

    def held_by(self, rule: Entry, change: MatrixChange) -> Set[Hashable]:
        """Each item with its hub, since a container's fan is not that of its members."""
        members: set[tuple[Hub, int]] = set()
        for _, hub, items in self._hubs(rule, self.finder.names.__getitem__):
            members.update((hub, item) for item in filter(change.can_depend, items))
        return members

    def _hubs(self, rule: Entry, name_of: _NameOf) -> Iterator[tuple[Captures, Hub, list[int]]]:
        """Each thing that the rule's source names, with its items."""
        for captures, selectors in self.finder.groups(rule.sources):
            for selector in selectors:
                for hub, items in self._hubs_of(selector, captures, name_of).items():
                    yield captures, hub, items

    def _hubs_of(
        self, selector: Selector, captures: Captures, name_of: _NameOf
    ) -> dict[Hub, list[int]]:
        """An item belongs to the innermost node that the selector names, so to only one."""
        finder = self.finder.with_members()
        items = sorted(finder.parts([selector], captures))
        hubs: dict[Hub, list[int]] = {}
        if selector.kind not in NODE_KINDS:
            for item in items:
                hubs.setdefault(Hub(name_of(item), None), []).append(item)
            return hubs
        if not items:
            return hubs
        graph = self.graph
        hub_of = graph.innermost(set(self.nodes.named_by(selector, captures)))
        for item in items:
            owner = finder.node_of(item)
            if owner is not None:
                node = hub_of.get(owner, owner)
                hubs.setdefault(Hub(graph.ids[node], node), []).append(item)
        return hubs

    def _fan_over_limit(self, hub: Hub, steps: Sequence[int], scope: Scope) -> dict[str, int]:
        """The first dependency to or from each other node or file. Empty if they are few enough."""
        most = self.most(scope.rule)
        if len(steps) <= most:
            return {}
        _, far_ends = self.ends(scope.dependencies)
        others = {}
        for item in {far_ends[step] for step in steps}:
            others[item] = self._name_of_other(hub, item, scope.dependencies)
        # The qualifiers cost more, and an ignore comment must be asked only about a fault.
        if len(set(others.values()) - {""}) <= most:
            return {}
        steps = [step for step in steps if others[far_ends[step]]]
        steps = scope.counted(list(filter(scope.dependencies.is_step, steps)))
        if len({others[far_ends[step]] for step in steps}) <= most:
            return {}
        fan: dict[str, int] = {}
        for step in scope.unexcused(steps):
            fan.setdefault(others[far_ends[step]], step)
        if len(fan) <= most:
            return {}
        return fan

    def _name_of_other(self, hub: Hub, item: int, dependencies: Dependencies) -> str:
        """What the item counts as in the hub's fan, or "" if it does not count."""
        if hub.node is None:
            assert isinstance(dependencies, FileImports)
            name = dependencies.unit_of(item)
            if name == hub.name:
                return ""
            return name
        graph = self.graph
        node = self.finder.node_of(item)
        if node is None or graph.is_within(hub.node, node) or graph.contains(hub.node, node):
            return ""
        return graph.ids[node]

    def _excess(self, hub: Hub, first_item: int, fan: Mapping[str, int], scope: Scope) -> Excess:
        dependencies = scope.dependencies
        rule = scope.rule
        names = sorted(fan)
        steps = [fan[name] for name in names]
        count = plural(len(names), self._noun_for(hub, first_item))
        if hub.node is not None:  # paths would be too long
            count += f" ({some(names)})"
        message = f"{hub.name} {self.words} {count}, {self.verdict_words(rule)}"
        breach = Breach(
            dependencies.pick(for_edges=self.for_edges, for_imports=self.for_imports),
            message,
            way_out=rule.way_out,
            about={},
            evidence={
                **rule.evidence,
                "limit": self.key,
                "most": self.most(rule),
                "amount": len(names),
                "counted": names,
                "dependencies": list(map(dependencies.evidence, steps)),
            },
            reason=rule.reason,
            rule=rule,
        )
        if hub.node is None:
            subject = Subject(file=hub.name, limit=self.key, rule=rule.name)
            finding = dependencies.finding_about(first_item, breach, self.remedy)
        else:
            subject = Subject(node=hub.name, limit=self.key, rule=rule.name)
            finding = dependencies.finding_about_node(hub.node, breach, self.remedy)
            finding = finding._replace(node=hub.name)
        finding = finding._replace(subject=subject, amount=len(names))
        return Excess(finding, self.most(rule), frozenset(names), steps)

    def _noun_for(self, hub: Hub, item: int) -> str:
        if hub.node is not None:
            return "node"
        if hub.name == self.finder.names[item]:
            return "file"
        return "package"
