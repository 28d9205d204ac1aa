"""The new-code gate: `--since`, and its policies."""

import pytest

from debts import (
    BASELINE,
    GRAPH,
    MATRIX,
    NO_RECORDS,
    SHOP,
    SHOP_GRAPH,
    STOCK_IMPORT,
    TANGLE,
    diagram,
    put_on_record,
    shop_graph,
    shop_rules,
)
from support import Repo, graph


@pytest.mark.parametrize(
    ("config", "passing"),
    [
        ("", 3),
        ('policy = "ai_generated_code"', 1),
        ("maxNewWarnings = 2", 2),
        ('block = ["UML020_ISOLATED_NODE"]', 0),
    ],
)
def test_how_many_new_warnings_pass(indebted, config, passing):
    indebted.commit({"archline.toml": f"[gate]\n{config}"})
    for count in (passing, passing + 1):
        indebted.write({GRAPH: diagram(*TANGLE, *"abcd"[:count])})
        report = indebted.report("check", "--since", "HEAD")
        assert (report["verdict"] == "fail", report["gate"]["currentVerdict"]) == (
            count > passing,
            "fail",
        )


def test_the_gate_compares_with_the_merge_base(indebted):
    indebted.git("branch", "topic")
    indebted.commit({"src/web/cart.py": ""})
    indebted.git("checkout", "topic")
    indebted.commit({"src/web/page.py": ""})
    gate = indebted.report("check", "--since", "main")["gate"]
    assert (gate["added"], [f["file"] for f in gate["removed"]]) == ([], ["src/web/page.py"])


def test_a_ref_that_cannot_be_compared_with_says_what_to_do(indebted, tmp_path):
    indebted.git("branch", "topic")
    indebted.commit({"a.txt": ""})
    indebted.git(
        "clone",
        "--depth=1",
        "--no-single-branch",
        indebted.root.as_uri(),
        str(tmp_path / "shallow"),
    )
    for place, ref, words in (
        (indebted, "nope", "git fetch"),
        (Repo(tmp_path / "shallow"), "origin/topic", "--unshallow"),
    ):
        done = place.archline("check", "--since", ref)
        assert (done.returncode, words in done.stderr) == (2, True)


def test_the_gate_lets_no_new_file_inherit_debt_and_no_paid_debt_return(recorded):
    recorded.commit({"src/web/page.py": ""})
    recorded.git("rm", "src/web/cart.py")
    recorded.stage(
        {"src/web/other.py": "from db import rows as r\n", "src/web/page.py": "import db.rows"}
    )
    added = recorded.report("check", "--since", "HEAD")["gate"]["added"]
    assert [finding["file"] for finding in added] == ["src/web/other.py", "src/web/page.py"]


@pytest.mark.parametrize(
    ("config", "status"), [("", "recorded"), ('gate.block = ["UML020_ISOLATED_NODE"]', "new")]
)
def test_a_new_record_does_not_excuse_a_code_that_always_blocks(judge_change, config, status):
    about = {"diagram": GRAPH, "node": "fax"}
    record = {"id": "1", "code": "UML020_ISOLATED_NODE", "status": "open", "about": about}
    before = {GRAPH: graph("a>b"), "archline.toml": config, BASELINE: NO_RECORDS}
    after = before | {GRAPH: graph("a>b", "fax"), BASELINE: {"format": 1, "findings": [record]}}
    report = judge_change(before, after, gate_base="base")
    isolated = [each for each in report.findings if each.code.name == "UML020_ISOLATED_NODE"]
    assert [finding.status for finding in isolated] == [status]


def test_breaking_a_file_does_not_count_as_removing_its_findings(judge_change):
    before = {GRAPH: graph("a>b", "b>a")}
    mended = judge_change(before, {GRAPH: graph("a>b")}, gate_base="base")
    assert "UML022_CYCLE" in [finding.code.name for finding in mended.gate.removed]
    broken = judge_change(before, {GRAPH: "{"}, gate_base="base")
    assert broken.gate.removed == ()


PARENT = "graph LR\n%% archline:\na[A] --> b[B]\n"
CHILD = {"child.mmd": PARENT.replace("archline:", "archline: parent=top/a.graph.json")}
BOUNDARIES = '{"architectureRules":{"layerBoundaries":[{"name":"web","paths":'
BROKEN = {
    "matrix": ({MATRIX: shop_rules(oops=1)}, "MATRIX_INVALID"),
    "missing matrix": ({"b.graph.json": graph("a>b", archline={"matrix": "no"})}, "MATRIX_INVALID"),
    "diagram": ({SHOP_GRAPH: b"<<<<<<< HEAD\n" + shop_graph()}, "GRAPH_INVALID"),
    "include": ({"a.puml": "' archline:\n!include no.iuml\n[a] --> [b]\n"}, "GRAPH_INVALID"),
    "missing parent": (CHILD, "UML028_UNKNOWN_PARENT"),
    "excluded parent": (
        CHILD | {"top/a.graph.json": "{", "archline.toml": 'exclude = ["top"]'},
        "UML028_UNKNOWN_PARENT",
    ),
    "boundaries": ({"docs/project-config.json": BOUNDARIES}, "MATRIX_INVALID"),
}


@pytest.mark.parametrize(("files", "code"), BROKEN.values(), ids=BROKEN)
def test_the_gate_fails_while_what_it_needs_cannot_be_read(repo, files, code):
    repo.commit(SHOP | files)
    repo.write({"notes.txt": ""})
    done = repo.archline("check", "--since", "HEAD")
    assert (done.returncode, code in done.stdout) == (1, True)
    assert "could not be checked in full" in done.stdout


@pytest.mark.parametrize("command", ["check", "hook"])
@pytest.mark.parametrize("damage", ["matrix", "diagram", "boundaries"])
def test_old_damage_does_not_let_a_forbidden_import_past_the_gate(repo, damage, command):
    files, code = BROKEN[damage]
    repo.commit(SHOP | {SHOP_GRAPH: shop_graph("web>stock")} | files)
    repo.stage({"src/web/new.py": STOCK_IMPORT})
    done = repo.archline(command, "--since", "HEAD")
    assert (done.returncode, code in done.stdout) == (1, True)


def test_a_missing_parent_that_is_on_record_passes_the_gate(repo):
    put_on_record(repo, CHILD)
    assert repo.report("check", "--since", "HEAD")["verdict"] == "pass"


def test_a_broken_config_stops_the_gate(repo):
    repo.commit(SHOP | {"archline.toml": "exclude = ["})
    done = repo.archline("check", "--since", "HEAD")
    assert (done.returncode, "archline.toml" in done.stderr) == (2, True)
