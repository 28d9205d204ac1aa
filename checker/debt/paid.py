"""The finding for a record of the baseline whose debt is paid."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.checker.debt import BASELINE_FILE
from archline.checker.model.codes import Code
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Command, Fix
from archline.checker.model.place import Place

if TYPE_CHECKING:
    from archline.checker.debt.baseline import Baseline
    from archline.checker.debt.comparison import BaselineComparison

PRUNE = Command("archline baseline --prune")
_EXAMPLE = """\
# shop.graph.json
{"nodes":[{"id":"web"},{"id":"orders"}],"edges":[{"from":"web","to":"orders"}]}
# .archline/baseline.json
{"format":1,"findings":[%s]}
"""
_RECORD = """
 {"id":"5d41402abc","code":"UML020_ISOLATED_NODE","status":"open","since":"2026-01-31",
  "about":{"diagram":"shop.graph.json","node":"fax"}}"""

BASELINE_STALE = Code(
    "BASELINE_STALE",
    "warning",
    category="form",
    lies_in="rules",
    recordable=False,
    reports_paid_debt=True,
    meaning="The baseline has a record of a finding that is gone. This never fails a commit.",
    why="While the record stays, the same fault could come back without being noticed.",
    fix="Run `archline baseline --prune`, and commit the result.",
    bad=_EXAMPLE % _RECORD,
    good=_EXAMPLE % "",
)


def paid_findings(comparison: BaselineComparison) -> Iterator[Finding]:
    baseline = comparison.baseline
    for position in comparison.paid_positions():
        record = baseline.records[position]
        about = ", ".join(f"{name} {value}" for name, value in record.identity.about if value)
        yield paid_finding(baseline, position, about, Fix("run {}", PRUNE))


def paid_finding(baseline: Baseline, position: int, about: str, fix: Fix) -> Finding:
    record = baseline.records[position]
    return Finding(
        BASELINE_STALE,
        Place(BASELINE_FILE, baseline.line_of(position)),
        f"this {record.identity.code} is gone ({about})",
        subject=Subject(tool=record.tool or None),
        fix=fix,
        evidence={"id": record.id, "code": record.identity.code},
    )
