"""SARIF 2.1.0, for code scanning services."""

from urllib.parse import quote

from archline.canonical.base.escaping import printable
from archline.canonical.base.version import VERSION
from archline.checker.engine.report import Report
from archline.checker.model.codes import Code
from archline.checker.model.findings import Finding
from archline.checker.reporters import Reporter
from archline.checker.reporters.json import dump
from archline.checker.reporters.text import explanation_lines

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
# In a SARIF message, square brackets make a link and braces a placeholder.
_AS_TEXT = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(report: Report) -> str:
    findings = report.shown
    codes = sorted({finding.code for finding in findings})
    driver = {"name": "archline", "version": VERSION, "rules": list(map(_rule, codes))}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, codes.index(finding.code)) for finding in findings],
    }
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(code: Code) -> dict[str, object]:
    first_sentence, _, _ = code.meaning.partition(". ")
    return {
        "id": code.name,
        "shortDescription": {"text": first_sentence},
        "fullDescription": {"text": f"{code.meaning} {code.why}"},
        "help": {"text": code.fix},
        "defaultConfiguration": {"level": code.severity},
    }


def _result(finding: Finding, rule_index: int) -> dict[str, object]:
    place = finding.place
    lines = [printable(line).translate(_AS_TEXT) for line in explanation_lines(finding)]
    region = {"startLine": place.line or 1}
    if place.column:
        region["startColumn"] = place.column
    location = {
        # GitHub refuses a result with no location, so one about the whole run stands at the root.
        "artifactLocation": {
            "uri": quote(place.file or ".", errors="surrogateescape"),
            "uriBaseId": "%SRCROOT%",
        },
        "region": region,
    }
    return {
        "ruleId": finding.code.name,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": {"text": "\n".join(lines)},
        "locations": [{"physicalLocation": location}],
    }


REPORTER: Reporter = render
