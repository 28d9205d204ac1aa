"""A table for a pull request comment or a job summary."""

from archline.canonical.base.escaping import markdown_text
from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding
from archline.checker.reporters import Reporter
from archline.checker.reporters.text import closing_line

_TABLE_HEAD = ["| Where | Finding | What is wrong | What to do |", "| --- | --- | --- | --- |"]


def render(report: Report) -> str:
    lines = [f"## archline: {report.verdict.replace('_', ' ')}", "", closing_line(report)]
    if report.shown:
        lines += ["", *_TABLE_HEAD, *map(_row, report.shown)]
    return "\n".join(lines) + "\n"


def _row(finding: Finding) -> str:
    where = markdown_text(str(finding.place))
    kind = f"{finding.severity} `{finding.code.name}`"
    wrong = markdown_text(finding.message)
    if finding.reason:
        wrong += f"<br>{markdown_text(finding.reason)}"
    return f"| {where} | {kind} | {wrong} | {markdown_text(str(finding.fix))} |"


REPORTER: Reporter = render
