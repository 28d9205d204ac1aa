"""A change that weakens the checks that it is judged by."""

import pytest

from debts import BASELINE, GRAPH, LAYERS, MATRIX, NODES, RULES, TANGLE
from support import codes, findings, graph


def test_a_violation_committed_with_its_own_record(recorded):
    recorded.write({"src/web/new.py": "import db\n"})
    recorded.archline("baseline")
    recorded.git("add", ".")
    assert codes(recorded.report("hook")) == ["RULES_LOOSENED"]
    policies = ("standard", "strict", "ai_generated_code")
    runs = [recorded.archline("check", "--since", "HEAD", "--policy", name) for name in policies]
    assert [done.returncode for done in runs] == [0, 1, 1]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({MATRIX: {"layers": LAYERS}}, "lets web depend on db"),
        ({MATRIX: RULES | {"layers": LAYERS[:2]}}, "lets db depend on"),
        ({"docs/a.matrix.json": {}}, "lets web depend on db"),
        (
            {"archline.toml": 'severity = {UML022_CYCLE = "warning", RULES_LOOSENED = "off"}'},
            "lowers",
        ),
        (
            {"archline.toml": '[[override]]\npaths = ["src/web"]\nseverity.SRC_CYCLE = "off"'},
            "src/web",
        ),
        ({"archline.toml": 'exclude = ["docs"]'}, "widens exclude"),
        ({"archline.toml": 'include = ["src"]'}, "narrows include"),
        ({"archline.toml": 'zones.vendor = ["src/web"]'}, "zone"),
        ({"archline.toml": "gate.maxNewErrors = 9"}, "relaxes the gate"),
        ({GRAPH: graph(*NODES, "web>core", "core>db", *TANGLE)}, "stops holding the code"),
    ],
)
def test_loosening(indebted, files, words):
    indebted.stage(files)
    assert any(words in f["message"] for f in findings(indebted.report("hook"), "RULES_LOOSENED"))
    assert indebted.archline("hook", "--since", "HEAD", "--policy", "strict").returncode == 1


def test_deleting_the_matrix_is_loosening_and_tightening_is_not(indebted):
    indebted.stage({MATRIX: RULES | {"default": "deny"}, "archline.toml": 'gate.policy = "strict"'})
    assert findings(indebted.report("hook"), "RULES_LOOSENED") == []
    indebted.git("rm", "-f", MATRIX)
    finding = findings(indebted.report("hook"), "RULES_LOOSENED")[0]
    assert (finding["severity"], "without its matrix" in finding["message"]) == ("error", True)


def test_deleting_the_diagram_is_loosening(indebted):
    indebted.git("rm", GRAPH, MATRIX)
    assert codes(indebted.report("hook")) == ["RULES_LOOSENED"]


def test_merging_a_branch_is_not_blamed_for_its_baseline(indebted):
    indebted.commit({"archline.toml": 'gate.policy = "strict"'})
    indebted.git("branch", "topic")
    indebted.archline("baseline")
    indebted.commit({BASELINE: indebted.read(BASELINE)})
    indebted.git("checkout", "topic")
    indebted.commit({"a.txt": ""})
    indebted.archline("install", "--git-hook")
    assert indebted.run("git", "merge", "main").returncode == 0
