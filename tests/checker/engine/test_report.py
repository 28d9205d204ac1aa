"""Each finding has a status, and no stage changes a report that has been made already."""

import pytest

from archline.checker.debt.gate import apply_gate
from archline.checker.reporters import FORMATS, render
from archline.checker.views.review import review
from debts import BASELINE
from support import graph, judged, memory_tree

ISOLATED = "UML020_ISOLATED_NODE"
RECORD = {
    "id": "5d41402abc",
    "code": ISOLATED,
    "status": "wontfix",
    "about": {"diagram": "a.graph.json", "node": "fax"},
}
ON_RECORD = {BASELINE: {"format": 1, "findings": [RECORD]}}
BEFORE = ON_RECORD | {"a.graph.json": graph("a>b", "fax", "telex")}
AFTER = ON_RECORD | {"a.graph.json": graph("a>b", "fax", "telex", "pager")}


def statuses(findings):
    """The status of each isolated node's finding."""
    isolated = [finding for finding in findings if finding.code.name == ISOLATED]
    return {finding.subject.names["node"]: finding.status for finding in isolated}


def test_statuses_under_a_baseline():
    report = judged(AFTER)
    assert statuses(report.findings) == {"fax": "recorded", "telex": "open", "pager": "open"}
    assert statuses(report.shown) == {"telex": "open", "pager": "open"}
    assert [finding.excuse for finding in report.recorded] == [("5d41402abc", "wontfix", "")]


def test_statuses_under_the_gate(judge_change):
    report = judge_change(BEFORE, AFTER, gate_base="base")
    assert statuses(report.findings) == {"fax": "recorded", "telex": "old", "pager": "new"}
    assert statuses(report.shown) == {"pager": "new"}
    assert statuses(report.added) == {"pager": "new"}
    assert statuses(report.hidden) == {"telex": "old"}


def test_the_gate_leaves_the_findings_that_it_was_given(judge_change):
    report = judge_change(BEFORE, AFTER)
    given = list(report.findings)
    change = judge_change(BEFORE, AFTER, gate_base="base").change
    old_findings = judged(BEFORE).findings
    marked, _ = apply_gate(
        given, old_findings, memory_tree(AFTER), change, change.before.config.policy
    )
    assert statuses(marked) == {"fax": "recorded", "telex": "old", "pager": "new"}
    assert statuses(given) == {"fax": "recorded", "telex": "open", "pager": "open"}


def test_showing_a_report_does_not_change_it(judge_change):
    report = judge_change(BEFORE, AFTER, gate_base="base")
    first = render(report, "json")
    for format in FORMATS:
        render(report, format)
    review(report, ["a.graph.json"])
    report.shown.clear()
    with pytest.raises(AttributeError):
        report.findings[0].status = "open"
    assert render(report, "json") == first


def test_commands_for_another_folder_go_into_a_new_report():
    report = judged({"a.graph.json": graph("a>b") + b"\n"})
    moved = report.with_names_in_commands("../{}".format)
    assert "run `archline fmt ../a.graph.json`" in render(moved, "text")
    assert "run `archline fmt a.graph.json`" in render(report, "text")
