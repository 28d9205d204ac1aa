"""GitHub Actions workflow commands, which become annotations on a pull request."""

from archline.canonical.base.escaping import printable
from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding
from archline.checker.reporters import Reporter
from archline.checker.reporters.text import closing_line, explanation_lines

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    lines = [*map(_annotation, report.shown), closing_line(report)]
    return "\n".join(lines) + "\n"


def _annotation(finding: Finding) -> str:
    place = finding.place
    values = {"file": place.file, "line": place.line, "col": place.column}
    properties = []
    for key, value in {**values, "title": finding.code.name}.items():
        if value:
            properties.append(f"{key}={printable(str(value).translate(_IN_PROPERTY))}")
    text = "\n".join(explanation_lines(finding)).translate(_IN_MESSAGE)
    return f"::{finding.severity} {','.join(properties)}::{printable(text)}"


REPORTER: Reporter = render
