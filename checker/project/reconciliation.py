"""The dependencies between a diagram's nodes that the code really has."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from archline.checker.languages.scanner import Import
from archline.checker.matrix.nodes import Ruling
from archline.checker.matrix.reader import Matrix
from archline.checker.model.graph import Graph
from archline.checker.model.refs import ResolvedRef
from archline.checker.project.ownership import PackageOwners, file_owners, lineage
from archline.checker.project.project import Project

Pair = tuple[int, int]


class Reconciliation:
    def __init__(
        self, graph: Graph, refs: list[ResolvedRef], matrix: Matrix | None, project: Project
    ) -> None:
        self.graph = graph
        self.scanner = scanner = project.scanner
        self.owners = file_owners(graph, refs, project.tree.paths)
        self.packages = PackageOwners(graph)
        # Files belong to members, while a rule may well name only their container.
        self.ruling = Ruling(matrix, graph, with_members=True) if matrix else None
        self.files = [p for p in scanner.paths if p in self.owners and scanner.zones.is_judged(p)]
        self.scan = scanner.scan(self.files)
        self._ignore_type_only = project.config.ignore_type_only

    @cached_property
    def all_imports(self) -> dict[Pair, list[Import]]:
        """By importing node and imported node."""
        result: dict[Pair, list[Import]] = {}
        owners, any_packages = self.owners, bool(self.packages.nodes)
        for found in self.scan.imports:
            start, end = owners[found.source], None
            if found.kind == "file":
                end = owners.get(found.target)
            elif any_packages and found.kind == "external":
                end = self.packages.of(found.target)
            if end is not None and end != start:
                result.setdefault((start, end), []).append(found)
        return result

    @cached_property
    def imports(self) -> dict[Pair, list[Import]]:
        """The same, less the type-only imports that do not count."""
        counted = (
            (pair, imports if self._counts_types(pair) else [i for i in imports if not i.type_only])
            for pair, imports in self.all_imports.items()
        )
        return {pair: imports for pair, imports in counted if imports}

    def edge_for(self, pair: Pair) -> int | None:
        """The edge that draws this dependency. One from or to a container covers its members."""
        return next(
            (self._edges[ends] for ends in self.covering(pair) if ends in self._edges), None
        )

    def covering(self, pair: Pair) -> Iterator[Pair]:
        return product(lineage(self.graph, pair[0]), lineage(self.graph, pair[1]))

    def is_nested(self, pair: Pair) -> bool:
        """A container and its own member need no edge between them."""
        return self.graph.contains(*pair) or self.graph.contains(pair[1], pair[0])

    @cached_property
    def _edges(self) -> dict[Pair, int]:
        graph, edges = self.graph, dict[Pair, int]()
        for edge, ends in enumerate(zip(graph.sources, graph.targets, strict=True)):
            edges.setdefault(ends, edge)
        for edge in sorted(graph.plain_links):
            edges.setdefault((graph.targets[edge], graph.sources[edge]), edge)
        return edges

    def _counts_types(self, pair: Pair) -> bool:
        """The rules that deny the pair decide, or else its other rules, or else the config."""
        by_default = "ignore" if self._ignore_type_only else "count"
        if self.ruling is None:
            return by_default == "count"
        matched, denying = self.ruling.rules_for(*pair)
        if denying:
            return any((rule.type_only or by_default) == "count" for rule in denying)
        return "count" in ({rule.type_only for rule in matched} - {None} or {by_default})


class Statement(NamedTuple):
    """One statement can lead to several files of the same node."""

    first: Import
    files: list[str]


def statements(imports: list[Import]) -> list[Statement]:
    by_line: dict[tuple[str, int], Statement] = {}
    for found in imports:
        statement = by_line.setdefault((found.source, found.line), Statement(found, []))
        if found.kind == "file":
            statement.files.append(found.target)
    return list(by_line.values())
