"""The review's row for tooling, and its table of each language's linter and type checker."""

from typing import NamedTuple

from archline.canonical.base.escaping import markdown_text
from archline.canonical.base.wording import some
from archline.checker.engine.report import Report, tally_of
from archline.checker.languages.registry import LANGUAGES
from archline.checker.tooling.codes import GATE_REMOVED, TOOLING_GAP
from archline.checker.tooling.survey import Guard, Tooling, has_known_tools, tooling_of, tools_for

_MOST_TOOLS = 2


class ToolingRow(NamedTuple):
    result: str
    evidence: str


def tooling_row(report: Report) -> ToolingRow:
    """The row's cells. The report must have the findings of `tooling_findings`."""
    assert report.project and report.change
    tooling = tooling_of(report.project)
    evidence = "the files of CI and of the hooks"
    findings = [finding for finding in report.findings if finding.code.category == "tooling"]
    stopped_at = tooling.wiring.stopped_at or tooling_of(report.change.before).wiring.stopped_at
    if stopped_at:
        result = f"partly checked: there is too much to follow in {markdown_text(stopped_at)}"
        return ToolingRow("; ".join(filter(None, [tally_of(findings), result])), evidence)
    if findings:
        return ToolingRow(tally_of(findings), evidence)
    if not _languages(tooling) and not tooling.gates:
        return ToolingRow("N/A", "")
    off = []
    for code, project in ((GATE_REMOVED, report.change.before), (TOOLING_GAP, report.project)):
        if project.config.severity_of(code.name, "") == "off":
            off.append(code.name)
    if not off:
        return ToolingRow("pass", evidence)
    extent = "partly" if len(off) == 1 else "not"
    return ToolingRow(f"{extent} checked: the config switches off {some(off)}", evidence)


def tooling_section(report: Report) -> list[str]:
    """The table by language, and the warning about a gap. It is empty if there is no code."""
    assert report.project
    tooling = tooling_of(report.project)
    languages = _languages(tooling)
    if not languages:
        return []
    lines = ["", "### Tooling", "", "| Language | Linter | Type checker |", "| --- | --- | --- |"]
    for language in languages:
        linter = _cell(tooling, Guard(language, "linter"))
        type_checker = _cell(tooling, Guard(language, "type checker"))
        lines.append(f"| {markdown_text(LANGUAGES[language].title)} | {linter} | {type_checker} |")
    for finding in report.findings:
        if finding.code == TOOLING_GAP:
            lines += ["", f"**warning** `{TOOLING_GAP.name}`: {markdown_text(finding.message)}."]
    return lines


def _languages(tooling: Tooling) -> list[str]:
    return list(filter(has_known_tools, tooling.main_languages()))


def _cell(tooling: Tooling, guard: Guard) -> str:
    if not tools_for(guard):
        return "N/A"
    entries: dict[str, str] = {}
    for run in tooling.gates.get(guard, []):
        entries.setdefault(run.tool.name, run.way[0].file)
    wired = [f"{name}, from {file}" for name, file in entries.items()]
    if wired:
        return markdown_text("; ".join(wired[:_MOST_TOOLS]))
    configured = [tool.name for tool in tooling.configured(guard)]
    if configured:
        return markdown_text(f"{some(configured, _MOST_TOOLS)}: configured, but not seen to run")
    return "none found"
