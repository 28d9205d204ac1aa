"""Each diagram's verdict, coverage, debt and scores."""

from typing import NamedTuple

from archline.app.check import CheckRequest, check_working_tree
from archline.app.session import Session
from archline.checker.project.accounting import Totals
from archline.checker.views.status import DiagramStatus, diagram_statuses


class Status(NamedTuple):
    verdict: str
    diagrams: list[DiagramStatus]
    accounting: Totals
    holds_code: bool  # whether any diagram or layer is held to the code


def status(session: Session) -> Status:
    report = check_working_tree(session, CheckRequest()).report
    return Status(report.verdict, diagram_statuses(report), report.totals(), bool(report.accounts))
