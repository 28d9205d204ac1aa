"""The default output, for a person at a terminal."""

from collections.abc import Iterator

from archline.canonical.wording import plural
from archline.checker.findings import Finding
from archline.checker.report import Report
from archline.checker.reporters.concise import headline, paint
from archline.checker.reporters.escaping import printable

MOST_FINDINGS = 50
_WIDEST_EXCERPT = 160


def render(report: Report) -> str:
    shown = most_important(report.findings)
    lines = [line for finding in shown for line in (*_describe(finding, report), "")]
    if len(shown) < len(report.findings):
        hidden = len(report.findings) - len(shown)
        lines.append(f"{hidden:,} more not shown; --format concise lists them all. By code:")
        lines += (f"{n:>7,} {code}" for code, n in sorted(report.counts_by_code().items()))
    lines.append(closing_line(report))
    return "\n".join(lines) + "\n"


def most_important(findings: list[Finding]) -> list[Finding]:
    """As many as a person will read, in order. Warnings never crowd out an error."""
    ranked = sorted(range(len(findings)), key=lambda at: findings[at].severity != "error")
    return [findings[at] for at in sorted(ranked[:MOST_FINDINGS])]


def closing_line(report: Report) -> str:
    diagrams = sum(len(source.diagrams) + source.unreadable for source in report.sources)
    skipped = sum(len(source.skipped) for source in report.sources)
    aside = f" ({skipped:,} skipped; --format json says why)" if skipped else ""
    return f"Checked {plural(diagrams, 'diagram')}{aside}: {report.tally()}."


def _describe(finding: Finding, report: Report) -> Iterator[str]:
    yield headline(finding)
    if line := report.line_at(finding.place):
        gutter = paint(f"{finding.place.line:>5} |", "quiet")
        yield f"{gutter} {printable(_excerpt(line.expandtabs(4), finding.place.column or 0))}"
    if finding.reason:
        yield f"   {printable(finding.reason)}"
    yield f"   {paint('help:', 'help')} {printable(finding.help)}"


def _excerpt(line: str, column: int) -> str:
    start = max(min(column - _WIDEST_EXCERPT // 2, len(line) - _WIDEST_EXCERPT), 0)
    end = start + _WIDEST_EXCERPT
    return ("..." if start else "") + line[start:end] + ("..." if end < len(line) else "")
