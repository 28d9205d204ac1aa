"""A table for a pull request comment or a job summary."""

from archline.canonical.base.escaping import markdown_text
from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding
from archline.checker.reporters.text import closing_line


def render(report: Report) -> str:
    lines = [f"## archline: {report.verdict.replace('_', ' ')}", "", closing_line(report)]
    if report.findings:
        lines += ("", *findings_table(report.findings))
    return "\n".join(lines) + "\n"


def findings_table(findings: list[Finding]) -> list[str]:
    rows = ["| Where | Finding | What is wrong | What to do |", "| --- | --- | --- | --- |"]
    for finding in findings:
        wrong = "<br>".join(map(markdown_text, filter(None, (finding.message, finding.reason))))
        where, kind = markdown_text(str(finding.place)), f"{finding.severity} `{finding.code}`"
        rows.append(f"| {where} | {kind} | {wrong} | {markdown_text(finding.help)} |")
    return rows
