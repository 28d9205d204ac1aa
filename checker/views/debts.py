"""The findings that are debt, on record or not."""

from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding


def debts_of(report: Report) -> list[Finding]:
    unrecorded = [finding for finding in report.shown if not finding.code.reports_paid_debt]
    return [*unrecorded, *report.recorded, *report.held]


def debt_status(finding: Finding) -> str:
    """The status of its record, or "new" if it has none."""
    if finding.excuse is None:
        return "new"
    return finding.excuse.status


def is_dismissed(finding: Finding) -> bool:
    """Whether the team has decided not to mend it."""
    return debt_status(finding) not in ("new", "open")
