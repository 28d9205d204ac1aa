"""One line a finding, for editors and grep."""

from archline.canonical.base.escaping import printable
from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding

# Colour is always written, and taken out again where the output is not a terminal.
_COLOURS = {"error": "1;31", "warning": "1;33", "place": "1", "quiet": "2", "help": "36"}


def paint(text: str, role: str) -> str:
    return f"\x1b[{_COLOURS[role]}m{text}\x1b[0m"


def headline(finding: Finding) -> str:
    place = paint(printable(f"{finding.place}:" if finding.place.file else "archline:"), "place")
    label = paint(f"{finding.severity} {finding.code}:", finding.severity)
    return f"{place} {label} {printable(finding.message)}"


def render(report: Report) -> str:
    return "".join(headline(finding) + "\n" for finding in report.findings)
