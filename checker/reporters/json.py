"""The report as data, for programs. Its field names are a contract."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.escaping import INLINE_COMMAND
from archline.checker.engine.report import Report, verdict_of
from archline.checker.model.findings import Finding
from archline.checker.project.checked_diagram import Case

_COUNTED_CODES = {
    "isolated": "UML020_ISOLATED_NODE",
    "dangling": "UML021_DANGLING_REFERENCE",
    "cycles": "UML022_CYCLE",
    "disallowedEdges": "UML023_DISALLOWED_EDGE",
    "layerViolations": "UML024_LAYER_VIOLATION",
    "missingExpectedEdges": "UML025_MISSING_EXPECTED_EDGE",
}


def render(report: Report) -> str:
    return dump(as_data(report))


def dump(data: object) -> str:
    """ASCII only, so that it survives any terminal encoding and holds no control character."""
    return INLINE_COMMAND.sub(r"\1\\u005b", json.dumps(data, separators=(",", ":"))) + "\n"


def as_data(report: Report, *, with_graph: bool = False) -> dict[str, Any]:
    findings = report.unrecorded()
    ignored = [finding for finding in findings if _is_ignored_line(finding)]
    data = {
        "schema": "archline/report/1",
        "ok": True,
        "verdict": report.verdict,
        "verdictReason": report.gate.reason if report.gate else report.tally(),
        "findings": [finding_data(f) for f in findings if not _is_ignored_line(f)],
        "warnings": [f"{f.code}: {f.place}: {f.message}" for f in ignored],
        "summary": _summary(report),
        "diagrams": list(_diagrams(report)),
        "coverage": _coverage(report),
        "pairs": report.pairs,
        "hashes": {"diagrams": list(_hashes(report))},
    }
    if governed := [c for c in report.cases if c.matrix and c.diagram.name in report.matrix_paths]:
        data["edgeVerdicts"] = [verdict for case in governed for verdict in _edge_verdicts(case)]
    if report.recorded:
        data["baseline"] = [
            finding_data(finding) | {"id": record.id, "status": record.status}
            for finding, record in report.recorded
        ]
    if gate := report.gate:
        data["gate"] = {
            "policy": gate.policy,
            "base": gate.base,
            "added": list(map(finding_data, gate.added)),
            "removed": list(map(finding_data, gate.removed)),
            "currentVerdict": gate.current_verdict,
        }
    if with_graph and len(report.cases) == 1:
        data["graph"] = _graph(report.cases[0])
    return data


def _is_ignored_line(finding: Finding) -> bool:
    """One that the config raised to an error stands with the other findings."""
    return finding.code == "STRUCTURE_IGNORED_LINE" and finding.severity == "warning"


def finding_data(finding: Finding) -> dict[str, Any]:
    optional = {
        "column": finding.place.column,
        "reason": finding.reason,
        "diagram": finding.diagram,
    }
    return {
        "code": finding.code,
        "severity": finding.severity,
        "file": finding.place.file or None,
        "line": finding.place.line,
        "message": finding.message,
        "help": finding.help,
        "evidence": _finite(finding.evidence),
        **{key: value for key, value in optional.items() if value},
    }


def _finite(value: Any) -> Any:
    """A user's `1e400` would be written as Infinity, which is not JSON."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    return getattr(value, "text", None) if value in (float("inf"), float("-inf")) else value


def _summary(report: Report) -> dict[str, int]:
    findings, graphs = report.unrecorded(), [case.graph for case in report.cases]
    by_code, by_severity = Counter(f.code for f in findings), Counter(f.severity for f in findings)
    rules = {case.matrix.file: len(case.matrix.rules) for case in report.cases if case.matrix}
    return {
        "nodes": sum(len(graph.ids) for graph in graphs),
        "edges": sum(len(graph.edges) for graph in graphs),
        "containers": sum(len(graph.containers) for graph in graphs),
        **{name: by_code[code] for name, code in _COUNTED_CODES.items()},
        "errors": by_severity["error"],
        "warnings": by_severity["warning"],
        "baselined": len(report.recorded),
        "rules": sum(rules.values()),
    }


def _diagrams(report: Report) -> Iterator[dict[str, Any]]:
    by_subject: dict[str | None, list[Finding]] = {}
    for finding in report.unrecorded():
        by_subject.setdefault(finding.diagram or finding.place.file, []).append(finding)
    coverage = {case.diagram.name: case.coverage for case in report.cases}
    for source in report.sources:
        counts = {"nodes": 0, "edges": 0}
        for skipped in source.skipped:
            yield {
                "name": skipped.name,
                "notation": skipped.notation,
                **counts,
                "verdict": "pass",
                "skipped": skipped.reason,
            }
        if source.is_unreadable:
            yield {"name": source.path, "notation": source.notation, **counts, "verdict": "fail"}
        for diagram in source.diagrams:
            subjects = (diagram.name, report.matrix_paths.get(diagram.name))
            yield {
                "name": diagram.name,
                "notation": diagram.notation,
                "nodes": len(diagram.graph.ids),
                "edges": len(diagram.graph.edges),
                "verdict": verdict_of(f for name in subjects for f in by_subject.get(name, ())),
                "coverage": coverage.get(diagram.name, {}),
            }


def _coverage(report: Report) -> dict[str, dict[str, int]]:
    totals: dict[str, dict[str, int]] = {}
    for case in report.cases:
        for kind, counts in case.coverage.items():
            before = totals.get(kind, {})
            totals[kind] = {key: before.get(key, 0) + count for key, count in counts.items()}
    return totals


def _hashes(report: Report) -> Iterator[dict[str, str]]:
    for source in report.sources:
        try:
            digest = hashlib.sha256(report.read(source.path)).hexdigest()
        except (OSError, LimitExceeded):
            continue
        for name in [diagram.name for diagram in source.diagrams] or [source.path]:
            yield {"name": name, "hash": digest}


def _edge_verdicts(case: Case) -> Iterator[dict[str, Any]]:
    graph, ruling = case.graph, case.ruling
    if ruling is None:
        return
    for edge, ends in enumerate(zip(graph.sources, graph.targets, strict=True)):
        verdict = ruling.verdict(*ends)
        yield {
            "file": case.diagram.edge_place(edge).file,
            **case.diagram.edge_evidence(edge),
            "matchedRules": verdict.matched,
            "allowed": verdict.allowed,
            "basis": verdict.basis,
        }


def _graph(case: Case) -> dict[str, Any]:
    from archline.checker.model.export import plain_records

    nodes, edges = plain_records(case.diagram)
    for node in range(len(case.graph.nodes)):
        nodes[node]["line"] = case.diagram.node_place(node).line
    for edge, record in enumerate(edges):
        record["line"] = case.diagram.edge_place(edge).line
    return {"nodes": nodes, "edges": edges}
