"""Each diagram's verdict, coverage, debt and scores, and the files that are worth a look."""

from typing import NamedTuple

from archline.app.debt.days import today
from archline.app.debt.debt_report import Tell, debt_report
from archline.app.outside.tools import Sources
from archline.app.session import Session
from archline.checker.project.accounting import Totals
from archline.checker.views.badge import badge_svg
from archline.checker.views.debts import debts_on
from archline.checker.views.notable_files import NotableFiles, notable_files
from archline.checker.views.overall import Overall, overall_of
from archline.checker.views.status import DiagramStatus, diagram_statuses
from archline.hooks.git.commit_log import recent_commits
from archline.hooks.git.process import MissingObject


class Status(NamedTuple):
    verdict: str
    diagrams: list[DiagramStatus]
    accounting: Totals
    holds_code: bool  # whether any diagram or layer is held to the code
    overall: Overall
    notable: NotableFiles


def status(session: Session, sources: Sources, tell: Tell) -> Status:
    report = debt_report(session, sources, tell)
    day = today()
    debts = debts_on(report, day)
    commits = []
    if report.accounts:
        commits = _commits_at_hand(session)
    return Status(
        report.verdict,
        diagram_statuses(report, debts, day),
        report.totals(),
        holds_code=bool(report.accounts),
        overall=overall_of(report, debts),
        notable=notable_files(report, commits),
    )


def badge(session: Session, sources: Sources, tell: Tell) -> str:
    """An SVG with the overall strict score."""
    report = debt_report(session, sources, tell)
    scores = overall_of(report, debts_on(report, today())).scores
    if scores is None:
        return badge_svg(None)
    return badge_svg(scores.strict)


def _commits_at_hand(session: Session) -> list[list[str]]:
    git = session.workspace.git
    if git is None:
        return []
    try:
        return recent_commits(git)
    except MissingObject:  # a clone with no old trees still has a status, only with no hubs
        return []
