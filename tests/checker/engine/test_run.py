"""The stages of a run."""

import json

from support import findings, graph


def test_a_named_flowchart_is_still_judged_after_a_fix(folder):
    """A flowchart with no `archline:` comment is judged only because the user named it."""
    one_line = json.dumps(json.loads(graph("a>b")))
    folder.write({"a.graph.json": one_line, "flow.mmd": "flowchart LR\nx --> y\ny --> x\n"})
    assert findings(folder.report("check"), "UML022") == []
    report = folder.report("check", "--fix", "a.graph.json", "flow.mmd")
    assert folder.read("a.graph.json") == graph("a>b")
    assert [found["file"] for found in findings(report, "UML022")] == ["flow.mmd"]
