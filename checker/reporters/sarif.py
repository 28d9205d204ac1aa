"""SARIF 2.1.0, for code scanning services."""

from collections import Counter
from collections.abc import Sequence
from urllib.parse import quote

from archline.canonical.base.escaping import printable
from archline.canonical.base.rev import rev_of
from archline.canonical.base.version import VERSION
from archline.checker.debt.identity import identity_of
from archline.checker.engine.report import Report, tally_of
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
# GitHub's limits. It refuses a whole file that has more results.
MOST_RESULTS = 25_000
_LONGEST_DESCRIPTION = 1024


def render(report: Report) -> str:
    findings = report.shown
    fingerprints = _fingerprints(findings)
    kept = sorted(_errors_first(findings)[:MOST_RESULTS])
    codes = sorted({findings[position].code for position in kept})
    rule_indexes = {code.name: index for index, code in enumerate(codes)}
    results = []
    for position in kept:
        finding = findings[position]
        results.append(_result(finding, rule_indexes[finding.code.name], fingerprints[position]))
    driver = {"name": "archline", "version": VERSION, "rules": list(map(_rule, codes))}
    run: dict[str, object] = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    notice = omission_notice(report)
    if notice:
        notification = {"level": "warning", "message": {"text": notice}}
        invocation = {"executionSuccessful": True, "toolExecutionNotifications": [notification]}
        run["invocations"] = [invocation]
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def omission_notice(report: Report) -> str:
    """Says which findings the file has no room for. It is "" if all of them fit."""
    findings = report.shown
    left_out = [findings[position] for position in _errors_first(findings)[MOST_RESULTS:]]
    if not left_out:
        return ""
    return (
        f"GitHub takes at most {MOST_RESULTS:,} SARIF results, so these are left out: "
        f"{tally_of(left_out)}. --format json lists them all."
    )


def _errors_first(findings: Sequence[Finding]) -> list[int]:
    """The findings' positions."""
    return sorted(range(len(findings)), key=lambda position: findings[position].severity != "error")


def _fingerprints(findings: Sequence[Finding]) -> list[str]:
    """For each finding, a hash of its identity, and its number among those with the same hash."""
    seen: Counter[str] = Counter()
    fingerprints = []
    for finding in findings:
        identity = identity_of(finding)
        digest = rev_of(dump([identity.key, sorted(identity.parts)]).encode())
        seen[digest] += 1
        fingerprints.append(f"{digest}:{seen[digest]}")
    return fingerprints


def _rule(code: Code) -> dict[str, object]:
    first_sentence, _, _ = code.meaning.partition(". ")
    return {
        "id": code.name,
        "shortDescription": {"text": first_sentence[:_LONGEST_DESCRIPTION]},
        "fullDescription": {"text": f"{code.meaning} {code.why}"[:_LONGEST_DESCRIPTION]},
        "help": {"text": code.fix},
        "defaultConfiguration": {"level": code.severity},
    }


def _result(finding: Finding, rule_index: int, fingerprint: str) -> dict[str, object]:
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
        # GitHub reads no other key. Its own hash is of the line, which findings can share.
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


REPORTER: Reporter = render
