"""What a run could see. A record is paid only if its finding would have been seen."""

from __future__ import annotations

import posixpath
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.debt.identity import Identity
from archline.checker.debt.stale_refs import StaleRefs
from archline.checker.files.globs import any_covers
from archline.checker.languages.registry import language_of, languages_steered_by
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.model.diagram_file import path_in_name
from archline.checker.project.past import Survey

if TYPE_CHECKING:
    from archline.checker.project.imports import ImportedDependencies

_UNREADABLE = "SRC_UNREADABLE"
_IMPORT_CYCLE = "SRC_CYCLE"
_TOO_LARGE = "SRC_TOO_LARGE"
_TOO_COUPLED = "SRC_TOO_COUPLED"
_PARENT_CYCLE = "UML030_PARENT_CYCLE"
_NEED_UNITS = ("KIND_MISMATCH", "UNIT_UNMAPPED")


class Sight:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._project = survey.project
        self._selection = survey.selection
        self._stale_refs = StaleRefs(survey)
        self._unread_rules: set[str] = set()  # diagram files and matrices
        self.unread_code: set[str] = set()  # source files and manifests
        for finding in survey.raised:
            self.unread_code.update(finding.unread_files)
            if finding.code.hides_findings:
                self._unread_rules.add(path_in_name(finding.owner))

    def would_have_seen(self, identity: Identity) -> bool:
        if not self._judged_diagram_of(identity):
            return False
        if self._stale_refs.hide(identity):
            return False
        closed = self._project.tree.closed_folders()
        if closed and any(any_covers(closed, path) for path in identity.paths()):
            return False
        if identity.code == _PARENT_CYCLE:
            return not self._unread_rules  # the loop may lead through any diagram
        if identity.code in _NEED_UNITS:
            kind = dict(identity.about).get("kind")
            return (identity.diagram, kind) not in self._kinds_without_index
        if identity.code == _TOO_LARGE:  # which needs no import
            return identity.file is None or not self._is_uncounted(identity.file)
        return not (self.unread_code and self._needs_unread_code(identity))

    def _is_uncounted(self, path: str) -> bool:
        return self._project.tree.has(path) and self._project.line_counts.of(path) is None

    def _judged_diagram_of(self, identity: Identity) -> bool:
        matrices = self._project.matrices
        path = identity.owner
        if path in self._unread_rules or not self._survey.has_selected(path, identity.code):
            return False
        if not self._project.tree.has(path):
            return not self._unread_rules  # it may have moved to a place that could not be read
        if path in (self._project.config.file, BOUNDARIES_FILE):
            return True
        if path in self._selection.code_matrices and identity.code.startswith("SRC_"):
            return True
        if path in self._selection.matrices:
            return self._unread_rules.isdisjoint(matrices.governed.get(path, ()))
        return all(map(matrices.get, matrices.paths_for_file(path)))

    @cached_property
    def _kinds_without_index(self) -> set[tuple[str, str]]:
        """The diagram's file and the name of each kind whose list of units gave none."""
        kinds = set()
        for checked in self._survey.diagrams:
            for units in checked.units:
                if units.error is not None and not units.kind.is_by_path:
                    kinds.add((checked.diagram.file, units.kind.name))
        return kinds

    def _needs_unread_code(self, identity: Identity) -> bool:
        if identity.code == _UNREADABLE:
            return identity.file in self.unread_code
        code = self._project.codes.get(identity.code)
        if identity.gathers_files or (code is not None and code.lies_in != "code"):
            return False
        if identity.file in self.unread_code or not self._in_doubt.isdisjoint(identity.paths()):
            return True
        if identity.code == _TOO_COUPLED and ("limit", "maxFanIn") in identity.about:
            return bool(self._in_doubt)  # any of them may import it
        return any(doubt.hides(identity) for doubt in self._doubts.get(identity.diagram, ()))

    @cached_property
    def _in_doubt(self) -> set[str]:
        """The source files whose imports may have been missed, or may have been led astray."""
        scanner = self._project.scanner
        files = self.unread_code.intersection(scanner.paths)
        languages: set[str] = set()
        for path in self.unread_code:
            languages.update(languages_steered_by(posixpath.basename(path)))
        if languages:
            files.update(path for path in scanner.paths if language_of(path) in languages)
        return files

    @cached_property
    def _doubts(self) -> dict[str, list[_NodesInDoubt]]:
        """One for each diagram that is held to the code, by its file."""
        by_file: dict[str, list[_NodesInDoubt]] = {}
        for checked in self._survey.diagrams:
            if checked.imports is not None:
                doubt = _NodesInDoubt(checked.imports, self._in_doubt)
                by_file.setdefault(checked.diagram.file, []).append(doubt)
        return by_file


class _NodesInDoubt:
    """The nodes of one diagram that may import more than was seen, as `files` may."""

    def __init__(self, imports: ImportedDependencies, files: set[str]) -> None:
        reconciliation = imports.reconciliation
        self._imports = imports
        scanned = reconciliation.nodes_holding(files.intersection(reconciliation.files))
        self._names = set(imports.graph.names(sorted(scanned)))
        # A language that is never read made no cycle or chain, but it may back an edge.
        unread = reconciliation.nodes_holding(reconciliation.account.files_counted_as("unread"))
        self._may_back_edges = self._names.union(imports.graph.names(sorted(unread)))

    def hides(self, identity: Identity) -> bool:
        """Whether a missed import of one of them could decide that finding."""
        about = dict(identity.about)
        if identity.code == _IMPORT_CYCLE:
            return any(edge.partition(" -> ")[0] in self._names for edge in identity.own_parts)
        if identity.code == _TOO_COUPLED:
            return about.get("node") in self._names
        if "via" in about and self._names:
            on_the_way = _reached_from(about.get("from", ""), self._imports) - {about.get("to")}
            return not self._names.isdisjoint(on_the_way)
        return identity.file is None and about.get("from") in self._may_back_edges


def _reached_from(name: str, imports: ImportedDependencies) -> set[str]:
    """The ids of that node, and of those that its imports lead to, however far."""
    graph = imports.graph
    if name not in graph.index:
        return set()
    nodes = [graph.index[name]]
    reached = set(nodes)
    for node in nodes:  # which grows on the way
        new = set(imports.successors[node]) - reached
        reached |= new
        nodes += new
    return set(graph.names(nodes))
