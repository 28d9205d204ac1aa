"""What the rules from before a change say of today's imports."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import MissingExtra
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.matrix.changes.redrawing import Redrawing
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Finding
from archline.checker.model.place import Place
from archline.checker.model.refs import refs_of
from archline.checker.project.accounting import Account
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.former_diagram import FormerDiagram, facts_of_nodes
from archline.checker.project.former_zones import FormerZones
from archline.checker.project.imports import ImportedDependencies
from archline.checker.project.inputs import Inputs
from archline.checker.project.ownership import file_owners
from archline.checker.project.project import Project
from archline.checker.rules.code import cycles
from archline.checker.rules.code.constraints import findings_of_matrix
from archline.checker.rules.code.imports import check_private, check_undrawn

if TYPE_CHECKING:
    from archline.checker.project.file_graph.code_graph import CodeGraph


class FormerCode:
    def __init__(self, inputs: Inputs, change: ChangeContext) -> None:
        self._inputs = inputs
        self._project = inputs.project
        self._before = change.before
        self._change = change
        self._renames = change.renames
        self._zones = FormerZones(inputs.project.tree, change.before, change.renames)

    def findings_under(self, checked: CheckedDiagram, old: Diagram) -> Iterator[Finding]:
        """Under `old`, which is what `checked` was, and its matrix."""
        former = self._held_as_before(checked, old)
        if former is None or former.imports is None:
            return
        imports = former.imports
        findings = [*findings_of_matrix(former, self._change), *check_private(former, imports)]
        # Redrawing is ordinary work. These two count only where imports have left the picture.
        for finding in check_undrawn(former, imports):
            if finding.place not in self._lines_that_reach_a_node:
                findings.append(finding)
        for finding in cycles.check(former, imports):
            if self._has_lost_a_step(finding, imports):
                findings.append(finding)
        ordinary = self._lines_into_new_parts(checked, old)
        for finding in findings:
            if finding.place not in ordinary:
                yield finding.in_diagram(checked.diagram.name)

    def findings_by_path(self, graph: "CodeGraph") -> Iterator[Finding]:
        """Under what the rules of that graph were. Moving a file is no change to those."""
        matrix = graph.matrix
        old = self._before.matrices.get(self._renames.old_path(matrix.file))
        if old is None or not old.needs_no_diagram:
            return
        is_same = old.values == matrix.values
        if is_same and self._zones_stand(graph.account):
            return
        from archline.checker.project.file_graph.blaming import at_added_imports
        from archline.checker.project.file_graph.code_graph import CodeGraph

        former = self._former_project
        names = [] if is_same else [former.tree_names.spelt_by(self._renames.old_path)]
        with suppress(MissingExtra):  # the old rules could judge nothing either
            old_graph = CodeGraph(former, old, file_names=names)
            for finding in at_added_imports(old_graph.verdict, old_graph, self._change):
                if is_same or not self._is_about_new_file(finding):
                    yield finding.in_diagram(matrix.file)

    def _is_about_new_file(self, finding: Finding) -> bool:
        """A new file may well need a place among the layers, or in a list of what is allowed."""
        files = [part for part in finding.parts if self._project.tree.has(part)]
        if not finding.parts:
            files = [finding.place.file]
        return bool(files) and all(map(self._is_new_file, files))

    def findings_of_layers(self) -> Iterator[Finding]:
        """Under the old `architectureRules`."""
        code = self._project.layered_code
        old = self._before.boundaries
        if code is None or old is None:
            return
        is_same = self._before.read(BOUNDARIES_FILE) == self._project.read(BOUNDARIES_FILE)
        if is_same and not self._renames and self._zones_stand(code.account):
            return
        from archline.checker.project.file_graph.layered_code import LayeredCode
        from archline.checker.rules.code.path_layers import crossings

        former = self._former_project
        with suppress(MissingExtra):  # the old rules could judge nothing either
            yield from crossings(LayeredCode(old, former.scanner, self._renames), former)

    def _held_as_before(self, checked: CheckedDiagram, old: Diagram) -> CheckedDiagram | None:
        """None if the verdict cannot differ, which spares resolving every import again."""
        assert checked.imports is not None
        path = self._before.matrices.path_for(old)
        matrix = self._before.matrices.get(path)
        moved_away = self._moved_out_of_sight(old)
        if (
            not moved_away
            and facts_of_nodes(old) == facts_of_nodes(checked.diagram)
            and (matrix and matrix.values) == (checked.matrix and checked.matrix.values)
            and self._zones_stand(checked.imports.reconciliation.account)
        ):
            return None
        former = FormerDiagram(Redrawing(old, checked.diagram))
        diagram = former.for_code(self._project.tree, self._renames, moved_away)
        try:
            return CheckedDiagram(diagram, self._former_project, path, matrix, has_tree=True)
        except MissingExtra:
            return None  # the old rules could judge nothing either

    @cached_property
    def _former_project(self) -> Project:
        return self._project.at(self._project.tree, self._before.config, self._zones)

    def _zones_stand(self, account: Account) -> bool:
        """Whether the config is the same, and each file that is left out was so before."""
        if not self._project.config.says_the_same_as(self._before.config):
            return False
        zones = self._project.scanner.zones
        for path in account.owned_and_left_out():
            if self._zones.is_excluded(path) != zones.is_excluded(path):
                return False
            if self._zones.zoning(path) != zones.zoning(path):
                return False
        return True

    def _moved_out_of_sight(self, old: Diagram) -> dict[str, int]:
        """The old node of each source file that has moved to where no diagram has it."""
        scanner = self._project.scanner
        old_paths = []
        for old_path, path in self._renames.items():
            if path not in self._project.held_files and scanner.can_read(path):
                old_paths.append(old_path)
        if not old_paths:
            return {}
        claims = [(ref, ref.readings[-1]) for ref in refs_of(old) if ref.readings]
        owners = file_owners(old.graph, claims, sorted(old_paths))
        return {self._renames[old_path]: node for old_path, node in owners.items()}

    def _lines_into_new_parts(self, checked: CheckedDiagram, old: Diagram) -> set[Place]:
        """The imports of nothing but new files in new nodes, which no old node ever had."""
        assert checked.imports is not None
        old_nodes = Redrawing(old, checked.diagram).old_nodes
        lines: set[Place] = set()
        others: set[Place] = set()
        for (_, target), imports in checked.imports.reconciliation.all_imports.items():
            is_new_node = target not in old_nodes
            for found in imports:
                files = found.one_of or [found.target]
                if is_new_node and found.kind == "file" and all(map(self._is_new_file, files)):
                    lines.add(Place(found.source, found.line))
                else:
                    others.add(Place(found.source, found.line))
        return lines - others

    def _is_new_file(self, path: str) -> bool:
        return not self._before.tree.has(self._renames.old_path(path))

    def _has_lost_a_step(self, cycle: Finding, imports: ImportedDependencies) -> bool:
        """Whether the imports of some step no longer lead from one node to another."""
        steps = set(cycle.blame.dependencies)
        for dependency in range(len(imports.pairs)):
            if imports.ends(dependency) in steps:
                lines = [Place(each.source, each.line) for each in imports.imports(dependency)]
                if self._lines_between_nodes.isdisjoint(lines):
                    return True
        return False

    @cached_property
    def _lines_between_nodes(self) -> set[Place]:
        """Today's imports that can be a step of a cycle."""
        lines: set[Place] = set()
        for imports in self._todays_imports():
            for dependency in filter(imports.is_step, range(len(imports.pairs))):
                lines.update(Place(each.source, each.line) for each in imports.imports(dependency))
        return lines

    @cached_property
    def _lines_that_reach_a_node(self) -> set[Place]:
        """Today's imports that are judged, also those within one node."""
        lines = set()
        for imports in self._todays_imports():
            for found in imports.reconciliation.scan.imports:
                if imports.reconciliation.node_reached_by(found) is not None:
                    lines.add(Place(found.source, found.line))
        return lines

    def _todays_imports(self) -> list[ImportedDependencies]:
        return [checked.imports for checked in self._inputs.diagrams if checked.imports]
