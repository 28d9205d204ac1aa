"""The stages of a run."""

import json

import pytest

from debts import BASELINE
from support import check_files, findings, graph


def test_a_named_flowchart_is_still_judged_after_a_fix(folder):
    """A flowchart with no `archline:` comment is judged only because the user named it."""
    one_line = json.dumps(json.loads(graph("a>b")))
    folder.write({"a.graph.json": one_line, "flow.mmd": "flowchart LR\nx --> y\ny --> x\n"})
    assert findings(folder.report("check"), "UML022") == []
    report = folder.report("check", "--fix", "a.graph.json", "flow.mmd")
    assert folder.read("a.graph.json") == graph("a>b")
    assert [found["file"] for found in findings(report, "UML022")] == ["flow.mmd"]


def test_a_change_that_relaxes_the_gate_is_judged_by_the_old_one(judge_change):
    before = {"a.graph.json": graph("a>b")}
    after = {"a.graph.json": graph("a>b", "b>a"), "archline.toml": "gate.maxNewErrors = 9"}
    gate = judge_change(before, after, gate_base="base").gate
    assert gate.verdict == "fail"
    assert gate.reason.endswith("standard allows 0")


@pytest.mark.parametrize(("setting", "count"), [("warning", 1), ("off", 0)])
def test_the_config_also_applies_to_paid_records(setting, count):
    about = {"diagram": "a.graph.json", "node": "fax"}
    record = {"id": "1", "code": "UML020_ISOLATED_NODE", "status": "open", "about": about}
    files = {
        "a.graph.json": graph("a>b"),
        BASELINE: {"format": 1, "findings": [record]},
        "archline.toml": f'severity.BASELINE_STALE = "{setting}"',
    }
    assert len(findings(check_files(files), "BASELINE_STALE")) == count
