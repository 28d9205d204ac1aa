"""The findings of the rules that are judged on the graph of files."""

from collections.abc import Iterator, Sequence

from archline.checker.languages.packages import package_in
from archline.checker.languages.registry import language_of
from archline.checker.languages.resolution import Import
from archline.checker.matrix.dependencies import Breach
from archline.checker.model.findings import Blame, Finding, Subject, part_of_kind
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import Pair
from archline.checker.model.place import Place
from archline.checker.project.imports import ImportedDependencies, import_evidence, statements


class FileFindings:
    """With `nodes`, a finding is about the nodes at its two ends too, as any of a diagram's is."""

    def __init__(self, nodes: ImportedDependencies | None) -> None:
        self._nodes = nodes

    def of_imports(self, imports: Sequence[Import], breach: Breach) -> Iterator[Finding]:
        """One for each line."""
        by_line: dict[tuple[str, int], list[Import]] = {}
        for found in imports:
            by_line.setdefault((found.source, found.line), []).append(found)
        for alike in by_line.values():
            finding = self._finding(alike[:1], breach).with_parts(self._parts(alike))
            if len(alike) == 1 and alike[0].kind == "file" and not alike[0].one_of:
                finding = finding._replace(
                    blame=finding.blame._replace(imported_file=alike[0].target)
                )
            yield finding

    def of_chain(self, chain: Sequence[Import], breach: Breach) -> Finding:
        finding = self._finding(chain, breach)._replace(
            fix=Fix(f"remove one of the imports, or {breach.way_out}")
        )
        if self._nodes is not None:
            return finding.with_parts(self._parts(chain[:1]))
        # Its parts will say which files it passes, so that it keeps its record when they change.
        return finding._replace(
            subject=Subject(ends=None, file=None, **breach.about), groupable=False
        )

    def of_file(self, path: str, breach: Breach, remedy: str) -> Finding:
        return Finding(
            breach.code,
            Place(path, 1),
            breach.message,
            subject=Subject(ends=None, file=path, **breach.about),
            fix=Fix(f"{remedy}, or {breach.way_out}"),
            evidence={"path": path, **breach.evidence},
            reason=breach.reason,
            own_severity=breach.severity,
        )

    def package_of(self, found: Import) -> str:
        """The package of an import that leads to no file."""
        if self._nodes and self._nodes.reconciliation.packages.package_of(found.target):
            return self._nodes.package_of(found.target)
        if found.kind == "unresolved":
            return found.target
        return package_in(found.target, language_of(found.source))

    def _finding(self, chain: Sequence[Import], breach: Breach) -> Finding:
        first = chain[0]
        about = dict(breach.about)
        evidence: dict[str, object] = {"import": import_evidence(first)}
        blame = Blame(in_code=True)
        if self._nodes is not None:
            about.update(self._node_names(self._nodes, first, chain[-1]))
            of_nodes, blame = self._said_of_nodes(self._nodes, chain)
            evidence.update(of_nodes)
        if len(chain) > 1:
            evidence["path"] = list(map(import_evidence, chain))
        return Finding(
            breach.code,
            Place(first.source, first.line),
            breach.message,
            subject=Subject(ends=None, file=first.source, **about),
            fix=Fix(f"remove the import, or {breach.way_out}"),
            evidence={**evidence, **breach.evidence},
            blame=blame,
            reason=breach.reason,
            groupable=True,
            own_severity=breach.severity,
        )

    def _parts(self, imports: Sequence[Import]) -> set[str]:
        """The files and the outside packages that one line imports."""
        [statement] = statements(imports)
        parts = set(statement.paths)
        for found in imports:
            if found.kind != "file" and not found.expected_at:
                parts.add(part_of_kind("package", self.package_of(found)))
        return parts

    @staticmethod
    def _node_names(nodes: ImportedDependencies, first: Import, last: Import) -> dict[str, str]:
        code = nodes.reconciliation
        ends = {"from": code.owners.get(first.source), "to": code.node_reached_by(last)}
        return {end: nodes.graph.ids[node] for end, node in ends.items() if node is not None}

    @staticmethod
    def _said_of_nodes(
        nodes: ImportedDependencies, chain: Sequence[Import]
    ) -> tuple[dict[str, object], Blame]:
        """The evidence and the blame that name nodes."""
        code = nodes.reconciliation
        ends = [(code.owners.get(each.source), code.node_reached_by(each)) for each in chain]
        pairs: list[Pair] = []
        for source, target in ends:
            if source is not None and target is not None and source != target:
                pairs.append((source, target))
        is_drawn = bool(pairs) and all(code.edge_for(pair) is not None for pair in pairs)
        evidence: dict[str, object] = {"drawn": is_drawn}
        source = ends[0][0]
        target = ends[-1][1]
        if source is not None and target is not None:
            evidence["edge"] = nodes.edge_evidence(source, target)
        dependency = nodes.graph.ends_of(*pairs[0]) if ends[0] in pairs else None
        return evidence, Blame(dependency=dependency, in_code=True, is_drawn=is_drawn)
