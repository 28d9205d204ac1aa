"""One pair of scores for the whole repository."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding
from archline.checker.views.debts import is_failure_of_tool
from archline.checker.views.doubt import possible_imports
from archline.checker.views.scores import (
    Score,
    Scores,
    forgiven_files,
    scores_by_severity,
    scores_of_diagram,
)
from archline.checker.views.status import debts_by_owner


class Overall(NamedTuple):
    scores: Scores | None
    why_not: str = ""  # if there are none


def overall_of(report: Report, debts: Sequence[Finding]) -> Overall:
    """The diagrams' scores, pooled. All debt that no diagram owns counts by its severity."""
    unread = _unread_rules(report, debts)
    if unread:  # a score would flatter it
        return Overall(None, f"{unread[0]} cannot be read")

    debts = list(filter(_is_scored, debts))
    by_owner = debts_by_owner(report, debts)
    scores = Scores()
    for checked in report.diagrams:
        scores = scores.plus(scores_of_diagram(checked, by_owner.pop(checked.diagram.name, [])))
    for other_debts in by_owner.values():
        scores = scores.plus(scores_by_severity(other_debts))
    scores = scores.plus(_doubt_by_path(report, debts))

    judges_code = any(account.scanned for account in report.accounts)
    has_tools = any(finding.code.tool for finding in debts) or _has_working_tool(report)
    if scores.strict.dependencies or judges_code or has_tools:
        return Overall(scores)
    if report.diagrams or report.accounts:
        return Overall(None, "there is no dependency to check")
    return Overall(None, "there is no diagram or rule")


def _is_scored(finding: Finding) -> bool:
    if finding.code.tool:
        return True
    # One with no owner is about the run, as that it found no diagram.
    return finding.owner != "" and not is_failure_of_tool(finding)


def _has_working_tool(report: Report) -> bool:
    return any(not tool.has_failed for tool in report.tools)


def _unread_rules(report: Report, debts: Sequence[Finding]) -> list[str]:
    """The diagram files and the matrices that cannot be used."""
    paths = [finding.place.file for finding in debts if finding.code.means_unchecked]
    for checked in report.diagrams:
        if checked.has_unusable_matrix and checked.matrix_path:
            paths.append(checked.matrix_path)
    return paths


def _doubt_by_path(report: Report, debts: Sequence[Finding]) -> Scores:
    """An error for each import that an unreadable file may hide from the rules by path."""
    of_diagrams = []
    for checked in report.diagrams:
        if checked.imports is not None:
            of_diagrams.append(checked.imports.reconciliation.account)
    unreadable: set[str] = set()
    for account in report.accounts:
        if account not in of_diagrams:
            paths = {file.path for file in account.scan.unreadable}
            unreadable |= paths.intersection(account.scanned)

    forgiven = forgiven_files(debts)
    scores = Scores()
    for path in unreadable:
        assert report.project
        hidden = Score(errors=possible_imports(report.project, path))
        scores = scores.plus(Scores(strict=hidden))
        if path not in forgiven:
            scores = scores.plus(Scores(lenient=hidden))
    return scores
