"""Each diagram's verdict, coverage, debt and scores."""

from typing import NamedTuple

from archline.app.check import CheckRequest, check_working_tree
from archline.app.session import Session
from archline.checker.views.status import DiagramStatus, diagram_statuses


class Status(NamedTuple):
    verdict: str
    diagrams: list[DiagramStatus]


def status(session: Session) -> Status:
    report = check_working_tree(session, CheckRequest()).report
    return Status(report.verdict, diagram_statuses(report))
