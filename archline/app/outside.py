"""Reports that have all debt from outside: what tools find today, and what is only held."""

from archline.app.check import CheckRequest, check_working_tree
from archline.app.joining import with_tool_runs
from archline.app.session import Session
from archline.app.tools import Sources, tool_runs
from archline.checker.engine.report import Report


def report_of_debt(session: Session, sources: Sources) -> Report:
    """The report on the working tree."""
    runs = tool_runs(session, sources)
    report = check_working_tree(session, CheckRequest(tool_runs=runs)).report
    if runs:
        return report
    return with_held_debt(session, report)


def with_held_debt(session: Session, report: Report) -> Report:
    """A report on any whole tree, with what its baseline holds for other tools. None is run."""
    if report.project is None:
        return report
    return with_tool_runs(session, report, runs=())
