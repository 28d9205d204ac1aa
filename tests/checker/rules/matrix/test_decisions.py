"""The decision records that rules cite."""

import pytest

from support import check_files, codes, findings, graph


@pytest.mark.parametrize(
    ("text", "stale"),
    [
        ("## Status\n\nAccepted\n\nSupersedes 3\n\n## Context\n\nRejected ideas follow.", False),
        ("## Status\r\n\r\nAccepted\r\n\r\nSuperceded by [9](9.md)\r\n", True),
        ('---\nstatus: "deprecated"\n---\n', True),
        ("* **Status:** Rejected\n", True),
        ("| Status | ~~Accepted~~ Superseded |\n", True),
        ("Status\n======\n\nAccepted\n\nContext\n=======\n\nDeprecated calls", False),
        ("Status codes were rejected.", False),
        (None, True),
    ],
)
def test_a_decision_that_no_longer_holds(text, stale):
    matrix = {"rules": [{"id": "R", "source": "a", "deny": ["b"], "adr": "adr/7.md"}]}
    files = {"a.graph.json": graph("a>b"), "a.matrix.json": matrix}
    if text:
        files["adr/7.md"] = text
    report = check_files(files)
    assert bool(findings(report, "ADR_STALE")) == stale
    assert "adr/7.md" in findings(report, "UML023")[0]["reason"]


def test_superseding_a_decision_is_seen_at_commit(repo):
    matrix = {"rules": [{"id": "R", "source": "b", "deny": ["a"], "adr": "7.txt"}]}
    repo.commit(
        {"a.graph.json": graph("a>b"), "a.matrix.json": matrix, "7.txt": "Status: accepted"}
    )
    repo.stage({"7.txt": "Status: superseded"})
    assert codes(repo.report("hook")) == ["ADR_STALE"]
