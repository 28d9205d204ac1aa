"""What other programs write: the baseline, SARIF logs, and reviewers' answers.

Each target reaches the reader of one of those. `baseline` also reaches its merge.
"""

import json
import re
from collections.abc import Iterator

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.checker import reporters
from archline.checker.config.question import Question
from archline.checker.debt import BASELINE_FILE
from archline.checker.debt.baseline import Baseline, BaselineError, parse_baseline, with_unique_ids
from archline.checker.debt.merging import merge_baselines
from archline.checker.engine.report import Report
from archline.checker.engine.run import judge, past_of
from archline.checker.files.patches import Patch, coarse_diff
from archline.checker.outside.intake import Intake
from archline.checker.outside.joining import counted, joined
from archline.checker.outside.records import OutsideRecords
from archline.checker.outside.sarif.reader import read_sarif
from archline.checker.outside.scope import ChangedLines, Disk, Scope
from archline.checker.project.selection import select_everything
from archline.checker.views.debts import debts_on
from archline.checker.views.overall import overall_of
from archline.checker.views.packet.answers import Reply, judgement_in
from archline.checker.views.packet.changes import changed_files
from archline.checker.views.packet.packets import packet_of
from archline.checker.views.queue import Narrowing, queue_of
from archline.checker.views.review_judgement import judgement_sections
from targets import Target
from targets._checking import SHOP, project_of
from targets._seeds import files_matching

DAY = "2027-01-31"
CODE = ["import os", "def pay(order):", "    publish(order)", "    publish(order)", ""]
FILES = {"a.graph.json": SHOP, "src/a.py": "\n".join(CODE).encode(), "src/b c.ipynb": b"{}"}
DISK = Disk("/repo", "", real_path=lambda path: path if path in FILES else None)
NO_LINES = ChangedLines({})


def _report(files, runs=(), reviewed=()) -> Report:
    """A whole check, with the findings from outside."""
    project = project_of(files)
    selection = select_everything(project)
    intake = Intake(project, DISK, Scope(), runs)
    intake.sightings += reviewed
    more = joined(intake, past_of(project, selection, None, None), Scope(), NO_LINES, None)
    report = judge(project, selection).with_findings(more.findings)
    return report._replace(held=more.held, tools=more.tools)


def _show(report: Report) -> None:
    for format in ("text", "github", "markdown", "sarif"):
        reporters.render(report, format).encode()
    json.loads(reporters.render(report, "json"))


def _hold_recording(runs=(), reviewed=()) -> None:
    """Once what was reported is recorded, none of it is open, and no record is paid."""
    project = project_of(FILES)
    intake = Intake(project, DISK, Scope(), runs)
    sightings = counted([*intake.sightings, *reviewed], project.config, NO_LINES)
    past = past_of(project, select_everything(project), None, None)
    records = OutsideRecords(Baseline(), sightings, intake, past, Scope()).completed(DAY)
    stored = Baseline().serialize(with_unique_ids(records))
    report = _report(FILES | {BASELINE_FILE: stored}, runs, reviewed)
    assert len(report.recorded) == len(sightings)
    assert not any(each.code.tool or each.code.reports_paid_debt for each in report.shown)
    assert not parse_baseline(stored, only_own=True).records


def baseline(data: bytes) -> None:
    try:
        read = parse_baseline(data)
    except BaselineError as error:
        assert str(error).startswith(BASELINE_FILE)
        return
    own = [record for record in read.records if not record.tool]
    assert parse_baseline(data, only_own=True).records == own

    written = read.serialize(read.records)
    again = parse_baseline(written)
    assert again.serialize(again.records) == written
    assert {each.identity for each in again.records} == {each.identity for each in read.records}
    try:
        merged = parse_baseline(merge_baselines(data, data, written))
    except InvalidInput as error:
        assert "the same id" in str(error)
    else:
        assert merged.serialize(merged.records) == written

    report = _report(FILES | {BASELINE_FILE: data})
    _show(report)
    queue_of(report, Narrowing(), DAY)
    overall_of(report, debts_on(report, DAY))


def _baselines() -> Iterator[bytes]:
    yield from files_matching("tests/cases/released/*/.archline/baseline.json")
    of_diagram = {"diagram": "a.graph.json"}
    of_file = {"diagram": "", "file": "src/a.py"}
    rows = [
        {"code": "UML020_ISOLATED_NODE", "about": of_diagram | {"node": "core"}, "until": DAY},
        {"code": "UML022_CYCLE", "about": of_diagram, "parts": ["web -> orders", "(repeat) 2"]},
        {"code": "SRC_TOO_LARGE", "about": of_file | {"limit": "maxLines"}, "amount": 400},
        {"code": "SRC_UNREADABLE", "about": of_file | {"file": "%E9.py"}, "percentEncoded": True},
        {"code": "ruff/F401", "about": of_file | {"text": "0", "repeat": "2"}, "severity": "error"},
        {"code": "review/names", "about": of_file | {"quote": "0"}, "quote": "pay(", "copies": 1},
    ]
    for row in rows:
        document = {"format": 1, "findings": [{"id": "5d41402abc", "status": "open", **row}]}
        read = parse_baseline(json.dumps(document).encode())
        yield read.serialize(read.records)


def sarif(data: bytes) -> None:
    try:
        runs = read_sarif("a.sarif", data)
    except ArchlineError as error:
        assert str(error).startswith("a.sarif")
        return
    report = _report(FILES, runs)
    _show(report)
    if len(runs) == 1:  # no result is lost
        assert report.tools[0].taken + report.tools[0].excluded == len(runs[0].results)
    _hold_recording(runs)


def _logs() -> Iterator[bytes]:
    def at(region, **file):
        return {"locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}]}

    message = {"message": {"text": "see [this](1)"}}
    results = [
        {"ruleId": "F401", "level": "error", **message, **at({"startLine": 1}, uri="src/a.py")},
        {"ruleIndex": 0, **at({"startLine": 3, "endLine": 4, "startColumn": 2}, index=0)},
        {"rule": {"id": "R/x"}, **at({"charOffset": 12}, uri="a.py", uriBaseId="SRC")},
        {"ruleId": "R", "message": {"id": "m", "arguments": ["\ud800"]}, **at({}, uri="src")},
        {"fingerprints": {"h/v1": "a", "h/v2": "b"}, **at({}, uri="file:///C:/x/src/b%20c.ipynb")},
        {"kind": "review", "suppressions": [{"status": "rejected"}], **at({}, uri="../%E9")},
        {"locations": [{"logicalLocations": [{"name": "pay"}]}], "fixes": [{"description": {}}]},
    ]
    rule = {"id": "R", "helpUri": "x:y", "messageStrings": {"m": {"text": "{0} {{1}}"}}}
    notification = {"level": "error", **message, **at({"startLine": 2}, uri="src/a.py")}
    invocation = {"workingDirectory": {"uri": "src"}, "toolExecutionNotifications": [notification]}
    run = {
        "tool": {"driver": {"name": "Lint", "rules": [rule]}},
        "artifacts": [{"location": {"uri": "src/a.py"}}],
        "originalUriBaseIds": {"SRC": {"uri": "file:///repo/src/"}},
    }
    for result in results:
        yield json.dumps({"version": "2.1.0", "runs": [run | {"results": [result]}]}).encode()
    failed = run | {"results": results[:1] * 2, "invocations": [invocation]}
    yield json.dumps({"version": "2.1.0", "runs": [failed]}).encode()


def _packet():
    patch = Patch("src/a.py", "src/a.py", "added", False, list(coarse_diff([], CODE)))
    files = changed_files([patch], project_of(FILES), project_of({}))
    questions = [Question(name, "Is it so?", "error") for name in ("names", "types")]
    return packet_of(files, questions, most_bytes=10_000)._replace(id="p1")


def answer(data: bytes) -> None:
    try:
        judgement = judgement_in([Reply("a.json", data)], _packet())
    except ArchlineError as error:
        assert re.match("(nothing was imported\n)?a.json", str(error))
        return
    assert sorted(each.question for each in judgement.answers) == ["names", "types"]
    is_blocked = any(each.verdict == "blocked" for each in judgement.answers)
    assert is_blocked == any(each.severity == "error" for each in judgement.sightings)
    for sighting in judgement.sightings:  # each quote is real
        from_its_line = "".join("".join(CODE[sighting.place.line - 1 :]).split())
        assert "".join(sighting.quote.split()) in from_its_line
    "\n".join(judgement_sections(judgement)).encode()
    _show(_report(FILES, reviewed=judgement.sightings))
    _hold_recording(reviewed=judgement.sightings)


def _answers() -> Iterator[bytes]:
    finding = {"file": "src/a.py", "line": 3, "quote": "publish(", "message": "No.", "fix": "So."}
    lesser = finding | {"line": 2, "quote": "pay(order): publish", "severity": "warning"}
    for verdict, findings in (("blocked", [finding, lesser]), ("warn", [finding]), ("pass", [])):
        first = {"question": "names", "verdict": verdict, "findings": findings}
        second = {"question": "types", "verdict": "n/a", "note": "\ud800"}
        text = json.dumps({"packet": "p1", "reviewer": "a", "answers": [first, second]})
        yield text.encode()
        yield f"```json\n{text}\n```\n".encode()


TARGETS = {
    "baseline": Target(baseline, _baselines),
    "sarif": Target(sarif, _logs),
    "answer": Target(answer, _answers),
}
