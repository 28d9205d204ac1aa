"""How much of each diagram, and of the whole repository, is sound, and how much is debt."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding, Verdict, verdict_of
from archline.checker.project.accounting import Totals, totals_of
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.views.belonging import Belonging
from archline.checker.views.debts import debt_status, is_deferred, is_failure_of_tool, is_structural
from archline.checker.views.nodes import NodeStatus, node_statuses
from archline.checker.views.scores import Scores, scores_of_diagram, unreadable_files


class Coverage(NamedTuple):
    """How many things have a node, out of how many."""

    mapped: int
    total: int


class DiagramStatus(NamedTuple):
    name: str  # of a diagram or a file of rules. It is "" for the rest of the repository
    verdict: Verdict
    debt: dict[str, Counter[str]]  # by code, how many findings have each status
    coverage: dict[str, Coverage]  # by kind
    deferred: int = 0  # how many of the open findings are to wait
    nodes: Sequence[NodeStatus] = ()
    source_files: Coverage | None = None  # if it is held to the code
    scores: Scores | None = None  # if it is a diagram whose rules could be read
    accounting: Totals | None = None  # if it is held to the code
    unreadable_files: int = 0  # with any, the scores are the least that they could be
    is_illustration: bool = False


def diagram_statuses(report: Report, debts: Sequence[Finding], day: str) -> list[DiagramStatus]:
    """One for each diagram, and one for each other owner of debt."""
    diagrams = {checked.diagram.name: checked for checked in report.diagrams}
    by_owner = debts_by_owner(report, debts)
    belonging = Belonging(debts)
    statuses = []
    for name, own_debts in by_owner.items():
        status = _status_of_debts(name, own_debts, day)
        if name in diagrams:
            status = _with_diagram(status, diagrams[name], own_debts)
            status = status._replace(nodes=node_statuses(diagrams[name], belonging))
        statuses.append(status)
    return statuses


def debts_by_owner(report: Report, debts: Sequence[Finding]) -> dict[str, list[Finding]]:
    """Every diagram is an owner, with debt or without."""
    by_owner: dict[str, list[Finding]] = {checked.diagram.name: [] for checked in report.diagrams}
    for finding in debts:
        owner = finding.diagram  # a linter may find fault with thousands of files that have none
        if is_structural(finding) and not is_failure_of_tool(finding):
            owner = finding.owner
        by_owner.setdefault(owner, []).append(finding)
    return by_owner


def _status_of_debts(name: str, debts: list[Finding], day: str) -> DiagramStatus:
    counts: dict[str, Counter[str]] = {}
    for finding in debts:
        counts.setdefault(finding.code.name, Counter())[debt_status(finding)] += 1
    return DiagramStatus(
        name,
        verdict=verdict_of(finding for finding in debts if finding.excuse is None),
        debt=dict(sorted(counts.items())),
        coverage={},
        deferred=len([finding for finding in debts if is_deferred(finding, day)]),
    )


def _with_diagram(
    status: DiagramStatus, checked: CheckedDiagram, debts: list[Finding]
) -> DiagramStatus:
    coverage = {}
    for units in checked.units:
        coverage[units.kind.name] = Coverage(mapped=len(units.mapped), total=len(units.all))
    if checked.has_unusable_matrix:  # with its rules unread, a score would flatter it
        return status._replace(verdict="fail", coverage=coverage)

    status = status._replace(coverage=coverage, scores=scores_of_diagram(checked, debts))
    if checked.imports is None:
        return status._replace(is_illustration=checked.illustration is not None)
    reconciliation = checked.imports.reconciliation
    meant = reconciliation.account.meant
    return status._replace(
        source_files=Coverage(mapped=len(meant & reconciliation.owners.keys()), total=len(meant)),
        accounting=totals_of([reconciliation.account]),
        unreadable_files=len(unreadable_files(checked)),
    )
