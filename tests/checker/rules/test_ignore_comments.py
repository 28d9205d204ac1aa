"""Ignore comments: what they excuse, and when they are reported."""

import pytest
from rules_by_path import found, messages, modules, rule

from archline.checker.engine.run import judge
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection
from archline.checker.rules.catalog import CODES
from debts import GATE, MATRIX, SHOP, SHOP_GRAPH, commit_all, new_codes, shop_graph
from support import check_files, codes, findings, graph, memory_tree

WEB = "src/web/page.py"
WHY = "# archline: ignore R1 read-only, for the badge"


@pytest.mark.parametrize("text", [f"import stock  {WHY}\n", f"{WHY}\nimport stock\n"])
def test_an_excused_import_need_not_be_drawn(text):
    assert codes(check_files(SHOP | {WEB: text})) == []


def test_it_excuses_one_import_from_one_rule():
    rules = [{"id": name, "source": "web", "deny": ["stock"]} for name in ("R1", "R2")]
    files = SHOP | {WEB: f"import stock  {WHY}\nimport stock\n", MATRIX: {"rules": rules}}
    assert [
        (each["line"], each["evidence"]["rule"]) for each in check_files(files)["findings"]
    ] == [
        (1, "R2"),
        (2, "R1"),
    ]


def test_an_excused_import_closes_no_cycle_of_nodes():
    layers = [{"name": name, "members": [name]} for name in ("web", "stock")]
    files = {"src/stock/x.py": "import web  # archline: ignore stock a callback\n"}
    assert codes(check_files(SHOP | files | {MATRIX: {"layers": layers}})) == []


def test_the_default_of_deny_has_a_name():
    rules = [
        {"id": a, "source": a, "allow": [b]} for a, b in [("web", "orders"), ("orders", "stock")]
    ]
    files = {WEB: "import stock  # archline: ignore default for now\n"}
    assert codes(check_files(SHOP | files | {MATRIX: {"default": "deny", "rules": rules}})) == []


@pytest.mark.parametrize(
    ("text", "words", "is_refused"),
    [
        ("import stock  # archline: ignore R1", "gives no reason", True),
        ("import stock  # archline: ignore", "names no rule", True),
        ("import stock  # archline: ignore r1 why", 'did you mean "R1"?', True),
        (f"{WHY}\n\nimport stock", "stands at no import", True),
        (f"import orders  {WHY}", "its import does not break R1", False),
    ],
)
def test_one_that_excuses_nothing_is_reported(text, words, is_refused):
    report = check_files(SHOP | {WEB: text})
    [finding] = findings(report, "RULE_UNMATCHED")
    assert (finding["file"], finding["line"], finding["severity"]) == (WEB, 1, "warning")
    assert words in finding["message"]
    assert bool(findings(report, "SRC_DISALLOWED_IMPORT")) == is_refused


def test_an_unused_one_does_not_spare_an_import_its_edge():
    files = {"src/stock/x.py": f"import orders  {WHY}\n", "architecture.graph.json": shop_graph()}
    assert "SRC_UNDRAWN_IMPORT" in codes(check_files(SHOP | files))


@pytest.mark.parametrize(
    "stated", [rule("a", deny="z", transitive=True), rule("**", acyclic="files")]
)
def test_it_cuts_a_chain_or_a_cycle_at_any_step(stated):
    files = modules("a/x>k", "k>z/x", "z/x>a/x")
    assert len(found(stated, files)) == 1
    assert (
        found(stated, files | {"k.py": "import z.x  # archline: ignore R until the split\n"}) == []
    )


def test_it_excuses_from_the_layer_boundaries():
    layers = [
        {"layer": "a", "paths": ["a"], "cannotImportFrom": ["b"]},
        {"layer": "b", "paths": ["b"]},
    ]
    files = {"docs/project-config.json": {"architectureRules": {"layerBoundaries": layers}}}
    files |= {"a/x.py": "import b.x  # archline: ignore a for now\n", "b/x.py": ""}
    assert codes(check_files(files)) == []


@pytest.mark.parametrize(
    ("comment", "settings", "said"),
    [
        ("# tach-ignore", None, ["a may not depend on b (rule R)"]),
        ("# tach-ignore", {}, []),
        ("# tach-ignore one two", {}, []),
        ("# tach-ignore one", {"unused": "off"}, ["a may not depend on b (rule R)"]),
        ("# tach-ignore", {"withoutReason": "error"}, ["this ignore comment gives no reason"]),
        ("# tach-ignore(why)", {"withoutReason": "error"}, []),
    ],
)
def test_the_comments_of_tach_count_where_the_matrix_says_so(comment, settings, said):
    files = {"a/x.py": f"from b.x import one, two  {comment}\n", "b/x.py": ""}
    matrix = {} if settings is None else {"tachIgnore": settings}
    assert messages(rule("a", deny="b"), files, **matrix) == said


def test_adding_one_is_a_loosening_but_keeping_or_moving_one_is_not(repo):
    repo.commit(SHOP)
    repo.stage({WEB: f"import stock  {WHY}\n"})
    assert repo.archline("check", "--staged").returncode == 0
    assert new_codes(repo, "check", "--staged") == new_codes(repo, *GATE) == ["RULES_LOOSENED"]
    commit_all(repo)
    repo.git("mv", WEB, "src/web/badge.py")
    repo.stage({"src/web/badge.py": f"\nimport stock  {WHY}\n"})
    assert new_codes(repo, "check", "--staged") == []


@pytest.mark.parametrize("comment", [WHY, "# tach-ignore"])
def test_one_is_not_called_unused_by_a_run_that_skips_its_rule(repo, comment):
    by_path = {"id": "R1", "source": {"path": "src/web"}, "deny": [{"path": "src/stock"}]}
    matrix = {"rules": [by_path], "tachIgnore": {}}
    drawn = graph({"id": "all", "refs": ["src"]}, archline={"reconcile": "rules"})
    repo.commit(SHOP | {SHOP_GRAPH: drawn, MATRIX: matrix, WEB: f"import stock  {comment}\n"})
    repo.stage({"src/orders/__init__.py": "import os, stock\n"})
    assert "RULE_UNMATCHED" not in codes(repo.report("check", "--staged"))


def test_a_comment_for_a_matrix_that_the_run_leaves_out_is_not_called_unused():
    files = modules("p/b/y", "p/c/z") | {"p/a/x.py": "import p.b.y  # archline: ignore S why\n"}
    files["one.matrix.json"] = {"rules": [rule("p/a", deny="p/c")]}
    files["other.matrix.json"] = {"rules": [rule("p/a", "S", deny="p/b")]}
    report = judge(Project(memory_tree(files), CODES), Selection(code_matrices=["one.matrix.json"]))
    assert report.findings == ()
