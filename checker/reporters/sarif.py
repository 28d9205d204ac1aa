"""SARIF 2.1.0, for code scanning services."""

from typing import Any
from urllib.parse import quote

from archline.canonical.base.escaping import printable
from archline.canonical.base.version import VERSION
from archline.checker.engine.report import Report
from archline.checker.model.findings import Code, Finding
from archline.checker.reporters.json import dump
from archline.checker.rules.catalog import CODES

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
# In a SARIF message, square brackets make a link and braces a placeholder.
_AS_TEXT = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(report: Report) -> str:
    codes = sorted(report.counts_by_code())
    driver = {"name": "archline", "version": VERSION, "rules": [_rule(CODES[c]) for c in codes]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, codes.index(finding.code)) for finding in report.findings],
    }
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(code: Code) -> dict[str, Any]:
    return {
        "id": code.name,
        "shortDescription": {"text": code.meaning.partition(". ")[0]},
        "fullDescription": {"text": f"{code.meaning} {code.why}"},
        "help": {"text": code.fix},
        "defaultConfiguration": {"level": code.severity},
    }


def _result(finding: Finding, rule_index: int) -> dict[str, Any]:
    file, line, column = finding.place
    parts = filter(None, (finding.message, finding.reason, f"help: {finding.help}"))
    location = {
        # GitHub refuses a result with no location, so one about the whole run stands at the root.
        "artifactLocation": {
            "uri": quote(file or ".", errors="surrogateescape"),
            "uriBaseId": "%SRCROOT%",
        },
        "region": {"startLine": line or 1} | ({"startColumn": column} if column else {}),
    }
    return {
        "ruleId": finding.code,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": {"text": "\n".join(printable(part).translate(_AS_TEXT) for part in parts)},
        "locations": [{"physicalLocation": location}],
    }
