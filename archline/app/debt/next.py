"""The debt that is most worth paying."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.app.debt.days import today
from archline.app.debt.debt_report import Tell, debt_report
from archline.app.debt.impact import require_nodes
from archline.app.outside.tools import Sources
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import did_you_mean
from archline.checker.engine.report import Report
from archline.checker.model.codes import REVIEW_TOOL
from archline.checker.rules.catalog import CODES
from archline.checker.views.debts import debts_of
from archline.checker.views.queue import Narrowing, Queue, queue_of


class NextRequest(NamedTuple):
    most_steps: int = 1
    node_ids: Sequence[str] = ()
    codes: Sequence[str] = ()  # as the user typed them
    sources: Sources = Sources()


def best_steps(session: Session, request: NextRequest, tell: Tell) -> Queue:
    """The best steps first. The paths of a move are as the user types them."""
    report = debt_report(session, request.sources, tell)
    require_nodes(report.diagrams, request.node_ids)
    codes: set[str] = set()
    for typed in request.codes:
        codes.update(_meant_by(typed, report))
    queue = queue_of(report, Narrowing(request.node_ids, codes), today())

    name_of = session.workspace.name_of
    steps = []
    for step in queue.steps[: request.most_steps]:
        steps.append(step._replace(move=list(map(name_of, step.move))))
    return queue._replace(steps=steps)


def _meant_by(typed: str, report: Report) -> list[str]:
    """The codes, or the tool, that the user means. Case does not matter."""
    tools = _tools_of(report)
    tool, _, rule = typed.partition("/")
    tool = tool.lower()
    if tool in tools and rule in ("", "*"):
        return [tool]
    if tool in tools:
        # Only the tool knows its rules, so one that has no finding is taken on trust.
        found = {finding.code.name for finding in debts_of(report)}
        return [typed, *(name for name in found if name.lower() == typed.lower())]
    if rule:
        hint = did_you_mean(tool, tools)
        raise ArchlineError(f"no tool is named {tool}; {hint} (--with adds a tool's findings)")

    wanted = typed.upper()
    matches = [name for name in CODES if name == wanted or name.startswith(f"{wanted}_")]
    if wanted in matches:
        return [wanted]
    if len(matches) != 1:
        outside = sorted({each.code.name for each in debts_of(report) if each.code.tool})
        hint = did_you_mean(typed, matches or [*tools, *outside, *CODES])
        raise ArchlineError(f"no code or tool is named {typed}; {hint}")
    return matches


def _tools_of(report: Report) -> list[str]:
    """Those that the config names, that ran, or that the baseline has records of."""
    assert report.project
    tools = {REVIEW_TOOL}
    tools.update(tool.name for tool in report.tools)
    tools.update(linter.name for linter in report.project.config.linters)
    tools.update(finding.code.tool for finding in debts_of(report) if finding.code.tool)
    return sorted(tools)
