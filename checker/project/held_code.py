"""What the matrix says of the code that one diagram is held to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.languages.resolution import Import
from archline.checker.matrix.dependencies import Backing
from archline.checker.matrix.model import Entry
from archline.checker.model.findings import Finding
from archline.checker.model.graph import Pair
from archline.checker.model.place import Ends
from archline.checker.project.imports import ImportedDependencies
from archline.checker.project.project import Project

if TYPE_CHECKING:
    from archline.checker.project.file_graph.code_graph import CodeGraph


class HeldCode(Backing):
    def __init__(self, imports: ImportedDependencies, project: Project) -> None:
        self._imports = imports
        self._reconciliation = imports.reconciliation
        self._applied = imports.reconciliation.matrix
        self._project = project

    @cached_property
    def file_graph(self) -> CodeGraph | None:
        """For the rules that name nodes and yet have to look at files, if there are any."""
        if self._applied is None or not self._applied.needs_files_of_nodes():
            return None
        from archline.checker.project.file_graph.code_graph import CodeGraph

        return CodeGraph(self._project, self._applied.matrix, self._imports)

    @cached_property
    def verdict(self) -> list[Finding]:
        """The findings of the rules that name nodes."""
        if self._applied is None:
            return []
        findings = list(self._applied.check(self._imports))
        if self.file_graph is not None:
            findings += self.file_graph.verdict
        return findings

    def without_excused(self) -> ImportedDependencies:
        """The imports between nodes, less those that an ignore comment has excused."""
        return self._imports.without(self._excused)

    def to_be_drawn(self) -> ImportedDependencies:
        """The same, less also those that a rule about files refuses, as no edge would help."""
        refused: set[Import] = set()
        for graph in self._graphs:
            for rule in graph.matrix.entries:
                if rule.values.get("severity") != "warning":
                    refused.update(graph.refused_imports(rule.name))
            refused.update(graph.refused_imports("default"))
        return self._imports.without(refused | self._excused)

    def backs(self, edge: int) -> bool:
        return bool(self._reconciliation.pairs_behind(self._pair_of(edge)))

    def clears_edge(self, edge: int, rule: Entry) -> bool:
        behind: set[Import] = set()
        for pair in self._reconciliation.pairs_behind(self._pair_of(edge)):
            behind.update(self._reconciliation.all_imports[pair])
        if not behind:
            return False
        return all(behind.isdisjoint(g.refused_imports(rule.name)) for g in self._graphs)

    def has_chain(self, ends: Ends, rule: Entry) -> bool:
        graph = self._imports.graph
        source = graph.index[ends.source]
        target = graph.index[ends.target]
        for node in graph.with_members([source]):
            reached = self._broken.get((rule.name, node), ())
            if any(graph.is_within(each, target) for each in reached):
                return True
        return False

    @cached_property
    def _graphs(self) -> list[CodeGraph]:
        """The graphs of files that its matrix has."""
        graphs = [self.file_graph] if self.file_graph else []
        if self._applied is not None and self._applied.matrix.needs_no_diagram:
            from archline.checker.project.file_graph.code_graph import graph_by_path

            graphs.append(graph_by_path(self._applied.matrix, self._project))
        return graphs

    @cached_property
    def _excused(self) -> set[Import]:
        if not self._project.scanner.files_with_ignores(self._reconciliation.files):
            return set()
        _ = self.verdict, [graph.verdict for graph in self._graphs]  # judging uses the comments
        return {each.found for each in self._project.excuses.used}

    @cached_property
    def _broken(self) -> dict[tuple[str | None, int], set[int]]:
        """The nodes that the code reaches against a rule, by its name and the node at the start."""
        index = self._imports.graph.index
        broken: dict[tuple[str | None, int], set[int]] = {}
        for finding in self.verdict:
            about = finding.subject.names
            if "from" in about and "to" in about:
                start = (about.get("rule"), index[about["from"]])
                broken.setdefault(start, set()).add(index[about["to"]])
        return broken

    def _pair_of(self, edge: int) -> Pair:
        graph = self._imports.graph
        return graph.sources[edge], graph.targets[edge]
