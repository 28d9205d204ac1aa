"""One line a finding, for editors and grep."""

from archline.canonical.base.escaping import printable
from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding
from archline.checker.reporters import Reporter

# Colour is always written, and taken out again where the output is not a terminal.
_COLOURS = {"error": "1;31", "warning": "1;33", "place": "1", "quiet": "2", "help": "36"}


def paint(text: str, role: str) -> str:
    return f"\x1b[{_COLOURS[role]}m{text}\x1b[0m"


def headline(finding: Finding) -> str:
    where = "archline"
    if finding.place.file:
        where = str(finding.place)
    place = paint(printable(f"{where}:"), "place")
    label = paint(f"{finding.severity} {finding.code.name}:", finding.severity)
    return f"{place} {label} {printable(finding.message)}"


def render(report: Report) -> str:
    return "".join(headline(finding) + "\n" for finding in report.shown)


REPORTER: Reporter = render
