"""The default output, for a person at a terminal."""

from collections.abc import Iterator, Sequence
from functools import cache

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.escaping import printable
from archline.canonical.base.line_ends import cr_only_to_lf
from archline.canonical.base.wording import plural, some
from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding
from archline.checker.reporters import Reporter
from archline.checker.reporters.concise import headline, paint

MOST_FINDINGS = 50
_WIDEST_EXCERPT = 160
_LONGEST_ROUTE = 30


def render(report: Report) -> str:
    @cache
    def lines_of(path: str) -> list[str]:
        try:
            return cr_only_to_lf(decode(report.read(path))).split("\n")
        except (OSError, InvalidInput):
            return []

    findings = report.shown
    groups = _most_important(grouped(findings))
    lines: list[str] = []
    for group in groups:
        lines += _describe(group, lines_of(group[0].place.file))
        lines.append("")
    left_out = len(findings) - sum(map(len, groups))
    if left_out:
        lines.append(f"{left_out:,} more not shown; --format concise lists them all. By code:")
        for code, count in sorted(report.counts_by_code().items()):
            lines.append(f"{count:>7,} {code}")
    lines.append(closing_line(report))
    return "\n".join(lines) + "\n"


def grouped(findings: list[Finding]) -> list[list[Finding]]:
    """The imports of one pair of nodes go together. Every other finding is a group of its own."""
    groups: dict[object, list[Finding]] = {}
    for position, finding in enumerate(findings):
        key: object = position
        if finding.groupable:
            key = (finding.code.name, finding.severity, finding.message, finding.diagram)
        groups.setdefault(key, []).append(finding)
    return list(groups.values())


def importance(group: list[Finding]) -> tuple[bool, bool]:
    """A key by which warnings never crowd out an error, nor a linter's flood a broken rule."""
    return group[0].severity != "error", group[0].code.tool != ""


def closing_line(report: Report) -> str:
    """What was checked, what was found, and what the gate says."""
    line = f"Checked {_what_was_checked(report)}: {report.tally()}"
    if report.recorded:
        line += f"; {len(report.recorded):,} in the baseline"
    if report.set_aside:
        line += f"; {report.set_aside:,} older in illustrations, which `archline check` lists"
    if report.skipped:
        line += f"; {plural(len(report.skipped), 'diagram')} skipped, which `check --skipped` lists"
    gate = report.gate
    if gate is None:
        return f"{line}."
    outcome = "passes"
    if gate.verdict == "fail":
        outcome = "fails"
    counts = f"{len(report.hidden):,} older not shown, {len(gate.removed):,} removed"
    return f"{line}. Since {gate.short_base} the gate {outcome}: {gate.reason}; {counts}."


def explanation_lines(finding: Finding) -> list[str]:
    """The message, any chain, the rule's reason and the help, for formats with one text."""
    lines = [finding.message, *_shortened(finding.route), finding.reason, f"help: {finding.fix}"]
    return list(filter(None, lines))


def _what_was_checked(report: Report) -> str:
    diagrams = 0
    for file in report.files:
        diagrams += len(file.diagrams)
        if file.is_unreadable:
            diagrams += 1
    words = plural(diagrams, "diagram")
    by_path = sum(
        not each.names_nodes for matrix in report.code_matrices for each in matrix.entries
    )
    if by_path and diagrams:
        words += f" and {plural(by_path, 'rule')} by path"
    elif by_path:
        words = f"{plural(by_path, 'rule')} by path"
    if report.judged_boundaries:
        words += " and the layer boundaries"
    if report.accounts:
        words += f" ({report.totals()})"
    if report.tools:
        words += f", with {', '.join(map(str, report.tools))}"
    return words


def _most_important(groups: list[list[Finding]]) -> list[list[Finding]]:
    """As many as a person will read, in order."""
    positions = sorted(range(len(groups)), key=lambda position: importance(groups[position]))
    chosen = positions[:MOST_FINDINGS]
    return [groups[position] for position in sorted(chosen)]


def _describe(group: list[Finding], file_lines: list[str]) -> Iterator[str]:
    finding, *others = group
    place = finding.place
    yield headline(finding)
    if place.line and place.line <= len(file_lines):
        line = file_lines[place.line - 1].rstrip()
        if line:
            gutter = paint(f"{place.line:>5} |", "quiet")
            yield f"{gutter} {printable(_excerpt(line.expandtabs(4), place.column or 0))}"
    yield from (f"   {printable(step)}" for step in _shortened(finding.route))
    places = list(dict.fromkeys(str(other.place) for other in others if other.place != place))
    if places:
        yield f"   also at {printable(some(places))}"
    if finding.reason:
        yield f"   {printable(finding.reason)}"
    yield f"   {paint('help:', 'help')} {printable(str(finding.fix))}"


def _shortened(route: Sequence[str]) -> Sequence[str]:
    if len(route) <= _LONGEST_ROUTE:
        return route
    more = len(route) - _LONGEST_ROUTE + 1
    return [
        *route[: _LONGEST_ROUTE - 2],
        f"... {more:,} more, which --format json lists",
        route[-1],
    ]


def _excerpt(line: str, column: int) -> str:
    """As much of the line as fits, around the column."""
    centred = column - _WIDEST_EXCERPT // 2
    start = max(min(centred, len(line) - _WIDEST_EXCERPT), 0)
    end = start + _WIDEST_EXCERPT
    excerpt = line[start:end]
    if start > 0:
        excerpt = f"...{excerpt}"
    if end < len(line):
        excerpt = f"{excerpt}..."
    return excerpt


REPORTER: Reporter = render
