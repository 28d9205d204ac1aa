"""A report under the new-code gate, written for the reviewers of a pull request."""

from collections.abc import Collection, Iterator

from archline.canonical.base.escaping import markdown_text
from archline.canonical.base.wording import plural, some
from archline.checker.engine.report import Report
from archline.checker.model.diagram import Diagram
from archline.checker.model.export import plain_records
from archline.checker.model.findings import Finding
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.reporters.text import grouped, importance
from archline.checker.views.change_picture import Records, change_picture
from archline.checker.views.dependents import Dependents
from archline.checker.views.impact import owners_of, redrawn_nodes
from archline.checker.views.packet.answers import Judgement
from archline.checker.views.review_categories import category_table
from archline.checker.views.review_judgement import judgement_sections
from archline.checker.views.review_tooling import tooling_section

_MOST_FINDINGS = 20
_MOST_DIAGRAMS = 5
_MOST_TOUCHED_NODES = 10
_MOST_CHAINS = 8
_VERDICTS = {"pass": "PASS", "pass_with_findings": "WARN", "fail": "BLOCKED"}


def review(
    report: Report, changed_paths: Collection[str], judgement: Judgement | None = None
) -> str:
    """The review, as Markdown. The report must have been made under the gate."""
    gate = report.gate
    assert gate and report.change
    older = [finding for finding in report.hidden if finding.code.category != "tooling"]
    known = len(older) + len(report.recorded)
    counts = f"{known:,} known, {len(gate.removed):,} removed"
    lines = [
        f"## Architecture review: {_VERDICTS[gate.verdict]}",
        "",
        f"Since `{gate.short_base}`: {markdown_text(gate.reason)}; {counts}.",
        "",
        *category_table(report, judgement),
        *_accounting_line(report),
        *_findings_section(report.shown),
        *judgement_sections(judgement),
    ]
    added_by_diagram: dict[str, list[Finding]] = {}
    for finding in report.added:
        added_by_diagram.setdefault(finding.diagram, []).append(finding)
    in_order = sorted(changed_paths)
    sections = []
    for checked in report.diagrams:
        added = added_by_diagram.get(checked.diagram.name, [])
        section = _diagram_section(checked, report.change, added, in_order)
        if section:
            sections.append(section)
    for section in sections[:_MOST_DIAGRAMS]:
        lines += section
    if len(sections) > _MOST_DIAGRAMS:
        more = plural(len(sections) - _MOST_DIAGRAMS, "more diagram")
        lines += ["", f"The change reaches {more}."]
    lines += tooling_section(report)
    return "\n".join(lines) + "\n"


def _accounting_line(report: Report) -> Iterator[str]:
    if report.accounts:
        yield from ("", f"{report.totals()}.")
    for note in report.notes:
        yield from ("", f"Note: {markdown_text(note)}")


def _findings_section(findings: list[Finding]) -> Iterator[str]:
    if not findings:
        return
    yield from ("", "### Findings", "")
    groups = sorted(grouped(findings), key=importance)
    # No other command lists a reviewer's findings, so none of those is left out.
    listed = groups[:_MOST_FINDINGS]
    listed += [group for group in groups[_MOST_FINDINGS:] if _is_judgement(group[0])]
    for group in listed:
        yield from _finding_lines(group)
    if len(groups) > len(listed):
        yield f"- and {len(groups) - len(listed):,} more; `archline check --since` lists them"


def _is_judgement(finding: Finding) -> bool:
    return finding.code.category == "judgement"


def _finding_lines(group: list[Finding]) -> Iterator[str]:
    finding = group[0]
    code = finding.code
    line = f"- **{finding.severity}** `{code.name}` in the {code.lies_in}"
    if finding.place.file:
        line += f", at {markdown_text(some([str(each.place) for each in group]))}"
    yield line
    yield f"  <br>{markdown_text(finding.message)}"
    if _is_judgement(finding):
        yield f"  <br>{markdown_text(finding.reason)}"
    elif finding.reason:
        yield f"  <br>Why: {markdown_text(finding.reason)}"
    yield f"  <br>Fix: {markdown_text(str(finding.fix))}"


def _diagram_section(
    checked: CheckedDiagram,
    change: ChangeContext,
    added: list[Finding],
    changed_paths: Collection[str],
) -> list[str]:
    """What the change does to one diagram, or no lines if it does nothing."""
    diagram = checked.diagram
    old = change.diagram_before(diagram)
    touched = set(owners_of(checked, changed_paths).values()) | redrawn_nodes(old, diagram)
    old_records: Records = ([], [])
    if old is not None:
        old_records = plain_records(old)
    picture = change_picture(old_records, _with_undrawn_imports(diagram, added))
    if not touched and not picture:
        return []

    lines = ["", f"### {markdown_text(diagram.name)}", ""]
    if touched:
        names = some(sorted(checked.graph.names(touched)), _MOST_TOUCHED_NODES)
        chains = [each.in_words(" → ") for each in Dependents(checked).of(touched)]
        radius = markdown_text(some(chains, _MOST_CHAINS)) or "nothing else depends on that"
        lines += [f"Touches {markdown_text(names)}.", f"Blast radius: {radius}."]
    if picture:
        lines += ["", picture.rstrip("\n")]
    return lines


def _with_undrawn_imports(diagram: Diagram, added: list[Finding]) -> Records:
    """A new import that nobody drew is a change to the architecture all the same."""
    undrawn = set()
    for finding in added:
        blame = finding.blame
        if blame.dependency and not blame.is_drawn:
            undrawn.add(blame.dependency)
    nodes, edges = plain_records(diagram)
    for ends in sorted(undrawn):
        edges.append({"from": ends.source, "to": ends.target, "label": "import, not drawn"})
    return nodes, edges
