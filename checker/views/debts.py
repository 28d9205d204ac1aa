"""The findings that are debt, on record or not."""

from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding


def debts_of(report: Report) -> list[Finding]:
    unrecorded = [finding for finding in report.shown if not finding.code.reports_paid_debt]
    return [*unrecorded, *report.recorded, *report.held]


def debts_on(report: Report, day: str) -> list[Finding]:
    """The debts, each with the status that its record has on a day such as 2027-01-31."""
    debts = []
    for finding in debts_of(report):
        excuse = finding.excuse
        if excuse is not None and excuse.until:
            excuse = excuse._replace(status=excuse.status_on(day))
            finding = finding.with_status(finding.status, excuse)
        debts.append(finding)
    return debts


def debt_status(finding: Finding) -> str:
    """The status of its record, or "new" if it has none."""
    if finding.excuse is None:
        return "new"
    return finding.excuse.status


def is_dismissed(finding: Finding) -> bool:
    """Whether the team has decided not to mend it."""
    return debt_status(finding) not in ("new", "open")


def is_deferred(finding: Finding, day: str) -> bool:
    """Whether the team has decided to mend it later."""
    return finding.excuse is not None and finding.excuse.is_deferred_on(day)


def is_structural(finding: Finding) -> bool:
    """Whether it is archline's own, and about no limit on size or fan."""
    return not (finding.code.tool or finding.amount)


def is_failure_of_tool(finding: Finding) -> bool:
    """Whether it says that a linter did not do its work, which is no fault of the code."""
    return finding.code.category == "linters" and not finding.code.tool
