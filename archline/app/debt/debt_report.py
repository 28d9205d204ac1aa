"""The report that `status` and `next` are made from."""

from collections.abc import Callable

from archline.app.check import CheckRequest, check_working_tree
from archline.app.outside.joining import with_held_debt
from archline.app.outside.tools import Sources, tool_runs
from archline.app.session import Session
from archline.canonical.base.wording import plural
from archline.checker.engine.report import Report
from archline.checker.views.debts import is_failure_of_tool

Tell = Callable[[str], None]  # hears what the user should know of the other tools

_MOST_FAILURES = 5


def debt_report(session: Session, sources: Sources, tell: Tell) -> Report:
    """A failed tool is always told of, since a badge or a narrowed queue would not show it."""
    runs = tool_runs(session, sources)
    report = check_working_tree(session, CheckRequest(tool_runs=runs)).report
    if not runs:
        report = with_held_debt(session, report)
    for note in report.notes:
        tell(note)
    failures = list(filter(is_failure_of_tool, report.shown))
    for failure in failures[:_MOST_FAILURES]:
        tell(f"{failure.code.name}: {failure.message}")
    if len(failures) > _MOST_FAILURES:
        tell(f"and {plural(len(failures) - _MOST_FAILURES, 'more failure')}")
    return report
