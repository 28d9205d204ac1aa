"""The code that a diagram is held to: which node owns each file, and what the nodes import."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from archline.canonical.base.cached import cached_property
from archline.checker.constraints.allow_deny import AllowDeny
from archline.checker.files.globs import covered
from archline.checker.languages.resolution import Import
from archline.checker.matrix.applied import AppliedMatrix
from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import Pair
from archline.checker.project.accounting import Account
from archline.checker.project.ownership import (
    Claim,
    PackageOwners,
    file_owners,
    places_expected_by,
    submodule_owners,
    with_files_behind,
)
from archline.checker.project.project import Project

_NO_NODE = -1


class Reconciliation:
    """Scans the files that the diagram's nodes own.

    `matrix` is applied with members, since files belong to members while a rule may well name only
    their container.
    """

    def __init__(
        self,
        diagram: Diagram,
        claims: Sequence[Claim],
        matrix: AppliedMatrix | None,
        project: Project,
    ) -> None:
        self.diagram = diagram
        self.graph = diagram.graph
        self.matrix = matrix
        self.project = project
        self.packages = PackageOwners(self.graph)
        self._claims = claims
        self._pairs_from_within: dict[int, list[Pair]] = {}  # in the order of their targets
        self.submodules = project.tree.submodules()
        links = project.scanner.links
        owners = file_owners(self.graph, claims, links.opened.paths)
        owners.update(submodule_owners(claims, self.submodules))
        owners = with_files_behind(links.in_folders, owners)
        # A link to a file is scanned in its place, so the file itself need not be.
        self.owners = with_files_behind(links.to_files, owners)
        in_reach = _files_in_reach(diagram, self.owners, project)
        self.account = Account(project.scanner, in_reach, owners)
        self.files = self.account.scanned
        self.scan = self.account.scan
        self._config_counts_types = not project.config.ignore_type_only

    @cached_property
    def all_imports(self) -> dict[Pair, list[Import]]:
        """The imports from one node to another, by the two nodes."""
        by_pair: dict[Pair, list[Import]] = {}
        for found in self.scan.imports:
            # Most imports are these, in the row "hook with reconcile, Django".
            if found.kind == "file" and not found.one_of:
                target = self.owners.get(found.target)
            elif found.one_of or found.expected_at or self.packages.nodes:
                target = self.node_reached_by(found)
            else:
                continue
            source = self.owners[found.source]
            if target is not None and target != source:
                by_pair.setdefault((source, target), []).append(found)
        return by_pair

    @cached_property
    def imports(self) -> dict[Pair, list[Import]]:
        """The same, less the type-only imports that do not count."""
        by_pair = {}
        for pair, imports in self.all_imports.items():
            if not self.counts_types(*pair):
                imports = [found for found in imports if not found.type_only]
            if imports:
                by_pair[pair] = imports
        return by_pair

    def node_reached_by(self, found: Import) -> int | None:
        if found.one_of:
            return self._most_innocent_owner(found)
        if found.kind == "file":
            return self.owners.get(found.target)
        if found.kind == "external":
            return self.packages.of(found.target)
        for path in places_expected_by(found):
            if path in self._owners_of_missing_files:
                return self._owners_of_missing_files[path]
        return None

    def _most_innocent_owner(self, found: Import) -> int | None:
        """Of the nodes that an import may lead to, one that is permitted and drawn, if any is."""
        source = self.owners.get(found.source)
        nodes = sorted({self.owners[file] for file in found.one_of if file in self.owners})
        if source is None or not nodes:
            return min(nodes, default=None)
        if source in nodes:
            return source
        permitted = [node for node in nodes if self.permits(source, node)]
        nodes = permitted or nodes
        for node in nodes:
            if self.is_nested((source, node)) or self.edge_for((source, node)) is not None:
                return node
        return nodes[0]

    def nodes_holding(self, paths: Iterable[str]) -> set[int]:
        """The owners of the files, and the containers around those."""
        owners = set(map(self.owners.get, paths))
        return self.graph.with_containers(owner for owner in owners if owner is not None)

    def permits(self, source: int, target: int) -> bool:
        return self.matrix is None or self.matrix.permits(source, target)

    def edge_for(self, pair: Pair) -> int | None:
        """The edge that draws this dependency, if any. Of several, the innermost."""
        source, target = pair
        start = self._nearest_start.get(source)
        while start is not None:
            edge = self._edge_from(start, target)
            if edge is not None:
                return edge
            start = self._nearest_start.get(self.graph.parents.get(start, _NO_NODE))
        return None

    def _edge_from(self, start: int, target: int) -> int | None:
        """The edge from that very node to the target, or else to the nearest container of it."""
        if (start, target) in self._edges:
            return self._edges[start, target]
        for container in self._containers_reached.get(start, ()):
            if self.graph.contains(container, target):
                return self._edges[start, container]
        return None

    def pairs_behind(self, ends: Pair) -> list[Pair]:
        """Those of `all_imports` that an edge with these ends draws."""
        source, target = ends
        if source not in self._pairs_from_within:
            pairs: list[Pair] = []
            for node in self.graph.with_members([source]):
                pairs += self._pairs_by_source.get(node, ())
            self._pairs_from_within[source] = sorted(pairs, key=self._order_of_target)
        pairs = self._pairs_from_within[source]
        first = self.graph.nesting_order(target)
        last = first + self.graph.member_count(target)
        start = bisect_left(pairs, first, key=self._order_of_target)
        stop = bisect_left(pairs, last + 1, key=self._order_of_target)
        return pairs[start:stop]

    def _order_of_target(self, pair: Pair) -> int:
        _, target = pair
        return self.graph.nesting_order(target)

    def is_nested(self, pair: Pair) -> bool:
        """Whether one of the nodes contains the other. Those need no edge between them."""
        source, target = pair
        return self.graph.contains(source, target) or self.graph.contains(target, source)

    @cached_property
    def _owners_of_missing_files(self) -> dict[str, int]:
        paths: set[str] = set()
        for found in self.scan.imports:
            paths.update(places_expected_by(found))
        return file_owners(self.graph, self._claims, sorted(paths))

    @cached_property
    def _edges(self) -> dict[Pair, int]:
        """The first edge between each two nodes. A plain link counts both ways."""
        edges: dict[Pair, int] = {}
        for edge, pair in enumerate(self.graph.pairs()):
            edges.setdefault(pair, edge)
        for edge in sorted(self.graph.plain_links):
            edges.setdefault((self.graph.targets[edge], self.graph.sources[edge]), edge)
        return edges

    @cached_property
    def _nearest_start(self) -> dict[int, int]:
        """For each node, itself if an edge starts there, or else the nearest such container."""
        return self.graph.innermost({source for source, _ in self._edges})

    @cached_property
    def _containers_reached(self) -> dict[int, list[int]]:
        """The containers that each node has an edge to. An inner one is before those around it."""
        containers: dict[int, list[int]] = {}
        for source, target in sorted(self._edges, key=self._order_of_target, reverse=True):
            if target in self.graph.containers:
                containers.setdefault(source, []).append(target)
        return containers

    @cached_property
    def _pairs_by_source(self) -> dict[int, list[Pair]]:
        pairs: dict[int, list[Pair]] = {}
        for source, target in self.all_imports:
            pairs.setdefault(source, []).append((source, target))
        return pairs

    def counts_types(self, source: int, target: int) -> bool:
        """Whether type-only imports between the nodes count.

        The rules that deny the pair decide, or else the source's other rules, or else the config.
        """
        if self.matrix is None:
            return self._config_counts_types
        rules = self.matrix.constraint(AllowDeny)
        return rules.counts_types(source, target, by_default=self._config_counts_types)


def _files_in_reach(diagram: Diagram, owned: Iterable[str], project: Project) -> list[str]:
    """The possible source files that the diagram owns, or that lie under its root with no owner."""
    paths = list(filter(project.scanner.sources.candidate_set.__contains__, owned))
    # In a repository of several services, each diagram leaves the others' files to them.
    paths += covered(diagram.root, project.unheld_files)
    return sorted(dict.fromkeys(paths))  # as they are nearly in order, a set would be far slower
