"""SARIF's fingerprints, and GitHub's limits."""

import json

from archline.checker.reporters import render, sarif
from archline.checker.rules.catalog import CODES
from support import graph, judged

NODES = [{"id": name, "refs": [name]} for name in ("web", "orders", "stock")]
SHOP = {
    "a.graph.json": graph(*NODES, "web>orders", "orders>stock", archline={"reconcile": True}),
    "a.matrix.json": {"rules": [{"id": "R", "source": "stock", "deny": ["*"]}]},
    "web/__init__.py": "import orders\n",
    "orders/__init__.py": "import stock\n",
    "stock/__init__.py": "",
}


def run_of(report):
    [run] = json.loads(render(report, "sarif"))["runs"]
    return run


def fingerprints(files):
    results = run_of(judged(files))["results"]
    return [result["partialFingerprints"]["primaryLocationLineHash"] for result in results]


def test_results_on_one_line_or_of_one_identity_have_their_own_fingerprints():
    found = fingerprints(SHOP | {"stock/a.py": "import web, orders\nimport web\n"})
    assert len(found) >= 3
    assert len(set(found)) == len(found)


def test_a_fingerprint_stays_when_lines_move_and_other_findings_come():
    before = fingerprints(SHOP | {"stock/a.py": "import orders\n"})
    moved = {"stock/a.py": "import os\n\nimport  orders  # why\n", "a.puml": "component lone\n"}
    after = fingerprints(SHOP | moved)
    assert set(before) < set(after)


def test_a_tangle_keeps_its_fingerprint_when_another_is_undone():
    _, second = fingerprints({"a.graph.json": graph("a>b", "b>a", "c>d", "d>c")})
    assert fingerprints({"a.graph.json": graph("a>b", "c>d", "d>c")}) == [second]


def test_past_the_limit_errors_are_kept_and_a_notice_counts_the_rest():
    lone = [f"n{number}" for number in range(25_001)]
    report = judged({"a.graph.json": graph(*lone), "z.graph.json": graph("z>z")})
    run = run_of(report)
    assert len(run["results"]) == 25_000
    assert run["results"][-1]["ruleId"] == "UML022_CYCLE"
    [notice] = run["invocations"][0]["toolExecutionNotifications"]
    assert "25,000 SARIF results, so these are left out: 2 warnings." in notice["message"]["text"]


def test_at_the_limit_nothing_is_left_out(monkeypatch):
    monkeypatch.setattr(sarif, "MOST_RESULTS", 2)
    run = run_of(judged({"a.graph.json": graph("a", "b")}))
    assert len(run["results"]) == 2
    assert "invocations" not in run


def test_no_built_in_description_is_too_long_for_github():
    assert max(len(f"{code.meaning} {code.why}") for code in CODES.values()) <= 1024
