"""GitHub Actions workflow commands, which become annotations on a pull request."""

from archline.canonical.base.escaping import printable
from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding
from archline.checker.reporters.text import closing_line

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    return "\n".join((*map(_annotation, report.findings), closing_line(report))) + "\n"


def _annotation(finding: Finding) -> str:
    file, line, column = finding.place
    values = {"file": file, "line": line, "col": column, "title": finding.code}
    properties = ",".join(
        f"{key}={printable(str(value).translate(_IN_PROPERTY))}"
        for key, value in values.items()
        if value
    )
    text = "\n".join(filter(None, (finding.message, finding.reason, f"help: {finding.help}")))
    return f"::{finding.severity} {properties}::{printable(text.translate(_IN_MESSAGE))}"
