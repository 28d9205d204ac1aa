"""The default output, for a person at a terminal."""

from collections.abc import Iterator

from archline.canonical.base.escaping import printable
from archline.canonical.base.wording import plural, some
from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding
from archline.checker.reporters.concise import headline, paint

MOST_FINDINGS = 50
_WIDEST_EXCERPT = 160


def render(report: Report) -> str:
    shown = _most_important(grouped(report.findings))
    lines = [line for group in shown for line in (*_describe(group, report), "")]
    if hidden := len(report.findings) - sum(map(len, shown)):
        lines.append(f"{hidden:,} more not shown; --format concise lists them all. By code:")
        lines += (f"{n:>7,} {code}" for code, n in sorted(report.counts_by_code().items()))
    lines.append(closing_line(report))
    return "\n".join(lines) + "\n"


def grouped(findings: list[Finding]) -> list[list[Finding]]:
    """The imports of one pair of nodes go together. Every other finding is a group of its own."""
    groups: dict[object, list[Finding]] = {}
    for position, finding in enumerate(findings):
        alike = (finding.code, finding.severity, finding.message, finding.diagram)
        groups.setdefault(alike if finding.groupable else position, []).append(finding)
    return list(groups.values())


def _most_important(groups: list[list[Finding]]) -> list[list[Finding]]:
    """As many as a person will read, in order. Warnings never crowd out an error."""
    ranked = sorted(range(len(groups)), key=lambda at: groups[at][0].severity != "error")
    return [groups[at] for at in sorted(ranked[:MOST_FINDINGS])]


def closing_line(report: Report) -> str:
    diagrams = sum(len(source.diagrams) + source.is_unreadable for source in report.sources)
    skipped = sum(len(source.skipped) for source in report.sources)
    aside = f" ({skipped:,} skipped; --format json says why)" if skipped else ""
    aside += " and the layer boundaries" * report.judged_boundaries
    line = f"Checked {plural(diagrams, 'diagram')}{aside}: {report.tally()}"
    line += f"; {len(report.recorded):,} in the baseline." if report.recorded else "."
    if gate := report.gate:
        counts = f"{len(gate.existing):,} older not shown, {len(gate.removed):,} removed"
        outcome = "fails" if gate.verdict == "fail" else "passes"
        line += f" Since {gate.base[:7]} the gate {outcome}: {gate.reason}; {counts}."
    return line


def _describe(group: list[Finding], report: Report) -> Iterator[str]:
    finding, *others = group
    yield headline(finding)
    if line := report.line_at(finding.place):
        gutter = paint(f"{finding.place.line:>5} |", "quiet")
        yield f"{gutter} {printable(_excerpt(line.expandtabs(4), finding.place.column or 0))}"
    if others:
        yield f"   also at {printable(some([str(other.place) for other in others]))}"
    if finding.reason:
        yield f"   {printable(finding.reason)}"
    yield f"   {paint('help:', 'help')} {printable(finding.help)}"


def _excerpt(line: str, column: int) -> str:
    start = max(min(column - _WIDEST_EXCERPT // 2, len(line) - _WIDEST_EXCERPT), 0)
    end = start + _WIDEST_EXCERPT
    return ("..." if start else "") + line[start:end] + ("..." if end < len(line) else "")
