"""The report as data, for programs. Its field names are a contract."""

from __future__ import annotations

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.escaping import INLINE_COMMAND
from archline.checker.engine.report import Report
from archline.checker.model.export import plain_records
from archline.checker.model.findings import Finding, verdict_of
from archline.checker.reporters import Reporter
from archline.checker.rules.form.faults import IGNORED_LINE

if TYPE_CHECKING:
    from archline.checker.matrix.applied import AppliedMatrix
    from archline.checker.matrix.constraint import PairConstraint
    from archline.checker.model.diagram import Diagram
    from archline.checker.outside.accounts import ToolAccount
    from archline.checker.project.checked_diagram import CheckedDiagram
    from archline.checker.project.refinement import Refinement

Data = dict[str, Any]

# The fields of `summary` that count the findings of one code.
COUNTED_CODES = {
    "isolated": "UML020_ISOLATED_NODE",
    "dangling": "UML021_DANGLING_REFERENCE",
    "cycles": "UML022_CYCLE",
    "disallowedEdges": "UML023_DISALLOWED_EDGE",
    "layerViolations": "UML024_LAYER_VIOLATION",
    "missingExpectedEdges": "UML025_MISSING_EXPECTED_EDGE",
}


def render(report: Report) -> str:
    return dump(as_data(report))


def dump(data: object, indent: int | None = None) -> str:
    """JSON in ASCII, so that it survives any terminal encoding and holds no control character."""
    separators = (",", ": ") if indent else (",", ":")
    text = json.dumps(data, indent=indent, separators=separators)
    return INLINE_COMMAND.sub(r"\1\\u005b", text) + "\n"


def as_data(report: Report, *, with_graph: bool = False) -> Data:
    """With `with_graph`, a report on one diagram also lists that diagram's nodes and edges."""
    findings = []
    warnings = []
    for finding in report.unrecorded:
        # An ignored line that the config has raised to an error stands with the other findings.
        if finding.code is IGNORED_LINE and finding.severity == "warning":
            warnings.append(f"{finding.code.name}: {finding.place}: {finding.message}")
        else:
            findings.append(finding_data(finding))
    data: Data = {
        "schema": "archline/report/1",
        "ok": True,
        "verdict": report.verdict,
        "verdictReason": report.tally(),
        "findings": findings,
        "warnings": warnings,
        "summary": _summary(report),
        "diagrams": list(_diagrams(report)),
        "coverage": _total_coverage(report),
        "accounting": report.totals()._asdict(),
        "pairs": list(map(_pair, report.refinements)),
        "hashes": {"diagrams": list(_hashes(report))},
    }
    for checked in report.drawings:
        if checked.matrix is not None:
            data.setdefault("edgeVerdicts", []).extend(_edge_verdicts(checked))
    if report.recorded:
        data["baseline"] = list(map(finding_data, report.recorded))
    if report.tools:
        data["tools"] = list(map(_tool_data, report.tools))
    if report.gate is not None:
        data["verdictReason"] = report.gate.reason
        data["gate"] = {
            "policy": report.gate.policy,
            "base": report.gate.base,
            "added": list(map(finding_data, report.added)),
            "removed": list(map(finding_data, report.gate.removed)),
            "currentVerdict": report.gate.current_verdict,
        }
    if with_graph and len(report.diagrams) == 1:
        data["graph"] = _graph(report.diagrams[0].diagram)
    return data


def finding_data(finding: Finding) -> Data:
    data = {
        "code": finding.code.name,
        "severity": finding.severity,
        "file": finding.place.file or None,
        "line": finding.place.line,
        "message": finding.message,
        "help": str(finding.fix),
        "evidence": _finite(finding.evidence),
    }
    if finding.place.column:
        data["column"] = finding.place.column
    if finding.reason:
        data["reason"] = finding.reason
    if finding.diagram:
        data["diagram"] = finding.diagram
    if finding.node:
        data["node"] = finding.node
    if finding.excuse is not None:
        data["id"] = finding.excuse.id
        data["status"] = finding.excuse.status
        if finding.excuse.until:
            data["until"] = finding.excuse.until
    return data


def _tool_data(tool: ToolAccount) -> Data:
    return {
        "name": tool.name,
        "results": tool.taken,
        "suppressed": tool.suppressed,
        "excluded": tool.excluded,
        "failed": tool.has_failed,
        "notes": tool.notes,
    }


def coverage_data(checked: CheckedDiagram) -> dict[str, dict[str, int]]:
    """For each kind with units, how many there are and how many have a node."""
    coverage = {}
    for units in checked.units:
        coverage[units.kind.name] = {"mapped": len(units.mapped), "total": len(units.all)}
    return coverage


def _finite(value: object) -> object:
    """The value, with a user's `1e400` as text. It would be written Infinity, which is no JSON."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    if isinstance(value, float) and math.isinf(value):
        return getattr(value, "text", None)
    return value


def _summary(report: Report) -> dict[str, int]:
    findings = report.unrecorded
    by_code = Counter(finding.code.name for finding in findings)
    by_severity = Counter(finding.severity for finding in findings)
    graphs = [checked.graph for checked in report.diagrams]
    rules_by_matrix = {matrix.file: len(matrix.rules) for matrix in report.code_matrices}
    for checked in report.diagrams:
        if checked.matrix is not None:
            rules_by_matrix[checked.matrix.file] = len(checked.matrix.rules)
    return {
        "nodes": sum(len(graph.ids) for graph in graphs),
        "edges": sum(len(graph.edges) for graph in graphs),
        "containers": sum(len(graph.containers) for graph in graphs),
        **{field: by_code[code] for field, code in COUNTED_CODES.items()},
        "errors": by_severity["error"],
        "warnings": by_severity["warning"],
        "baselined": len(report.recorded),
        "skipped": len(report.skipped),
        "rules": sum(rules_by_matrix.values()),
    }


def _diagrams(report: Report) -> Iterator[Data]:
    """A row for each diagram that was judged, skipped, or could not be read."""
    by_owner: dict[str | None, list[Finding]] = {}
    for finding in report.unrecorded:
        by_owner.setdefault(finding.owner, []).append(finding)
    coverage = {checked.diagram.name: coverage_data(checked) for checked in report.diagrams}
    matrix_paths = {checked.diagram.name: checked.matrix_path for checked in report.drawings}
    for file in report.files:
        for skipped in file.skipped:
            row = _row(skipped.name, skipped.notation, "pass")
            row["skipped"] = skipped.reason
            row["help"] = skipped.advice
            row["line"] = skipped.place.line
            yield row
        if file.is_unreadable:
            yield _row(file.path, file.notation, "fail")
        for diagram in file.diagrams:
            own = by_owner.get(diagram.name, [])
            of_matrix = by_owner.get(matrix_paths.get(diagram.name), [])
            row = _row(diagram.name, diagram.notation, verdict_of(own + of_matrix))
            row["nodes"] = len(diagram.graph.ids)
            row["edges"] = len(diagram.graph.edges)
            row["coverage"] = coverage[diagram.name]
            yield row


def _row(name: str, notation: str, verdict: str) -> Data:
    return {"name": name, "notation": notation, "nodes": 0, "edges": 0, "verdict": verdict}


def _total_coverage(report: Report) -> dict[str, dict[str, int]]:
    totals: dict[str, dict[str, int]] = {}
    for checked in report.diagrams:
        for kind, counts in coverage_data(checked).items():
            total = totals.setdefault(kind, {"mapped": 0, "total": 0})
            total["mapped"] += counts["mapped"]
            total["total"] += counts["total"]
    return totals


def _pair(refinement: Refinement) -> Data:
    parent = refinement.parent
    child = refinement.child
    return {
        "parent": parent.name,
        "child": child.name,
        "parentNodes": len(parent.graph.ids),
        "childNodes": len(child.graph.ids),
        "parentEdges": len(parent.graph.edges),
        "childEdges": len(child.graph.edges),
        "inheritedEdges": refinement.inherited_count,
        "newEdges": refinement.new_count,
        "expandedEdges": list(map(parent.edge_evidence, refinement.expanded)),
        "missingEdges": list(map(parent.edge_evidence, refinement.missing)),
        "inventedEdges": list(map(child.edge_evidence, refinement.invented)),
    }


def _hashes(report: Report) -> Iterator[dict[str, str]]:
    for file in report.files:
        try:
            digest = hashlib.sha256(report.read(file.path)).hexdigest()
        except (OSError, LimitExceeded):
            continue
        names = [diagram.name for diagram in file.diagrams]
        for name in names or [file.path]:
            yield {"name": name, "hash": digest}


def _edge_verdicts(checked: CheckedDiagram) -> Iterator[Data]:
    """What `allow`, `deny`, `only` and the default say about each edge."""
    from archline.checker.constraints.allow_deny import AllowDeny  # many have no matrix

    assert checked.applied_matrix
    rules = checked.applied_matrix.constraint(AllowDeny)
    banning = [] if rules.matrix.is_simple else _banning(checked.applied_matrix)
    for edge, (source, target) in enumerate(checked.graph.pairs()):
        basis = rules.basis(source, target)
        if any(constraint.forbids(source, target) for constraint in banning):
            basis = "deny"
        yield {
            "file": checked.diagram.edge_place(edge).file,
            **checked.diagram.edge_evidence(edge),
            "matchedRules": [rule.name for rule in rules.matched_rules(source)],
            "allowed": basis in ("allow", "default"),
            "basis": basis,
        }


def _banning(matrix: AppliedMatrix) -> list[PairConstraint]:
    from archline.checker.constraints.deny import Deny
    from archline.checker.constraints.only import Only

    return [matrix.constraint(Deny), matrix.constraint(Only)]


def _graph(diagram: Diagram) -> Data:
    nodes, edges = plain_records(diagram)
    for node in range(len(diagram.graph.nodes)):
        nodes[node]["line"] = diagram.node_place(node).line
    for edge, record in enumerate(edges):
        record["line"] = diagram.edge_place(edge).line
    return {"nodes": nodes, "edges": edges}


REPORTER: Reporter = render
