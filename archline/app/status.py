"""Each diagram's verdict, coverage, debt and scores."""

from typing import Any, NamedTuple

from archline.app.check import CheckRequest, check_working_tree
from archline.app.session import Session
from archline.checker.views.status import standings


class Status(NamedTuple):
    verdict: str
    diagrams: list[dict[str, Any]]


def status(session: Session) -> Status:
    report = check_working_tree(session, CheckRequest()).report
    return Status(report.verdict, standings(report))
