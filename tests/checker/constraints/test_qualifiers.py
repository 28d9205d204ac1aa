"""The keys that say which imports count: `except`, `typeOnly`, `deferred`, `zones` and others."""

import pytest
from rules_by_path import MATRIX, found, messages, modules, path, places, rule, under

from support import check_files, codes, graph

REFUSED = "SRC_DISALLOWED_IMPORT"
SORTS = {
    "a/x.py": "import b\nif TYPE_CHECKING:\n    import b\ndef f():\n    import b\n",
    "b/__init__.py": "",
}


def lines(report):
    return [int(each.split()[0].split(":")[1]) for each in report]


@pytest.mark.parametrize(
    ("keys", "refused"),
    [
        ({}, [1, 3, 5]),
        ({"typeOnly": "ignore"}, [1, 5]),
        ({"typeOnly": "only"}, [3]),
        ({"deferred": "ignore"}, [1, 3]),
        ({"deferred": "only"}, [5]),
        ({"except": [{"from": path("a"), "to": path("b"), "typeOnly": "only"}]}, [1, 5]),
        ({"except": [{"from": path("a"), "to": path("b"), "deferred": "ignore"}]}, [5]),
    ],
    ids=str,
)
def test_sorts_of_import(keys, refused):
    assert lines(found(rule("a", deny="b", **keys), SORTS)) == refused


def test_the_config_says_how_types_count_unless_the_rule_does():
    files = SORTS | {"archline.toml": 'typeOnly = "ignore"\n'}
    assert lines(found(rule("a", deny="b"), files)) == [1, 5]
    assert lines(found(rule("a", deny="b", typeOnly="count"), files)) == [1, 3, 5]


def test_an_exception_holds_for_its_own_rule_and_its_own_ends():
    files = modules("a/x>b/x", "a/x>b/y", "a/y>b/x")
    stated = rule("a", deny="b", exceptions=[("a/x.py", "b/x.py")])
    assert found(stated, files) == [f"a/x.py:2 {REFUSED}", f"a/y.py:1 {REFUSED}"]
    assert len(found([stated, rule("a", name="S", deny="b")], files)) == 5


def test_an_exception_may_capture():
    files = modules("f/a/x>lib/a/x", "f/a/x>lib/b/x", "f/b/x>lib/b/x")
    own = rule("f", deny="lib", exceptions=[("f/{n}", "lib/{n}")])
    of_rule = rule("f/{n}", deny="lib", exceptions=[("f", "lib/{n}")])
    assert found(own, files) == found(of_rule, files) == [f"f/a/x.py:2 {REFUSED}"]


def test_an_exception_that_matches_no_import_is_reported():
    files = modules("a/x", "b/x", "far/x>b/x")
    stated = rule("a", deny="b", exceptions=[("a", "b"), ("far", "b"), ("a", "far")])
    stated["except"][2]["optional"] = True
    assert messages(stated, files) == ["the exception a -> b of rule R matches no dependency"]


NODES = [{"id": name, "refs": [name]} for name in "ab"]
BY_IDS = {"id": "R", "source": "a", "deny": ["b"]}


def held(*edges):
    return {"a.graph.json": graph(*NODES, *(edges or ["x>a", "x>b"]), archline={"reconcile": True})}


def test_an_exception_lets_an_edge_be_drawn():
    stated = {"id": "R", "source": "*", "deny": ["c"], "except": [{"from": "a", "to": "c"}]}
    report = check_files(under(stated, {"a.graph.json": graph("a>c", "b>c")}))
    assert [each["message"] for each in report["findings"]] == ["b may not depend on c (rule R)"]


def test_an_import_that_does_not_count_is_drawn_like_any_other():
    files = {"a/x.py": "def f():\n    import b.x\n", "b/x.py": ""}
    stated = BY_IDS | {"deferred": "ignore"}
    assert codes(check_files(under(stated, files | held()))) == ["SRC_UNDRAWN_IMPORT"]
    assert codes(check_files(under(stated, files | held("a>b")))) == []


def test_an_import_that_a_path_refuses_is_not_asked_to_be_drawn():
    files = modules("a/x>b/x", "b/y") | held()
    assert found(rule("a", deny="b/x.py"), files) == [f"a/x.py:1 {REFUSED}"]


TESTS = modules("a/x>b/x", "a/test_x>b/x", "tests/y>b/x")


@pytest.mark.parametrize(
    ("source", "keys", "refused"),
    [
        ("**", {}, ["a/x.py"]),
        ("**", {"zones": ["test"]}, ["a/test_x.py", "tests/y.py"]),
        ("**", {"zones": "all"}, ["a/test_x.py", "a/x.py", "tests/y.py"]),
        ("tests", {}, ["tests/y.py"]),
    ],
    ids=str,
)
def test_zones(source, keys, refused):
    report = check_files(under(rule(source, deny="b", **keys), TESTS))
    assert [each["file"] for each in report["findings"]] == refused
    assert report["accounting"]["judged"] >= len(refused)


def test_a_rule_by_ids_can_judge_tests():
    report = check_files(under(BY_IDS | {"zones": ["test"]}, TESTS | held("a>b")))
    assert places(report) == [f"a/test_x.py:1 {REFUSED}"]


def test_a_rule_that_judges_no_file_says_so():
    [message] = messages(rule({"regex": "^tests/"}, deny="b"), TESTS)
    assert message.startswith("no file of rule R is in its zones")


def test_what_a_rule_cannot_read_is_reported():
    files = {"a/x.py": 'X = """\n', "a/y.py": "from . import gone\n", "a/z.cr": "", "b/x.py": '"'}
    assert found(rule("a", deny="b"), files) == [
        "a/x.py:1 SRC_UNREADABLE",
        "a/y.py:1 SRC_UNRESOLVED",
        "a/z.cr:1 SRC_UNREADABLE",
    ]


@pytest.mark.parametrize("stated", [rule("a", deny="b"), BY_IDS, rule("**", acyclic="siblings")])
def test_a_rule_on_trial_only_warns(stated):
    files = modules("a/x>b/x", "b/y>a/y")
    files["a.graph.json"] = graph(*NODES, "a>b", archline={"reconcile": "rules"})
    report = check_files(under(stated | {"severity": "warning"}, files))
    assert report["verdict"] == "pass_with_findings"


def test_nothing_exists_outside_within():
    files = modules("a/x>out/x", "out/x>b/x", "a/y>b/x")
    stated = [rule("a", deny="b", transitive=True), rule("a", name="S", only="b")]
    assert found(stated, files, within=[path("a"), path("b")]) == [f"a/y.py:1 {REFUSED}"]


def test_a_default_of_deny_holds_between_files_when_rules_allow_by_path():
    files = modules("a/x>a/y", "a/x>b/x", "a/x>c/x", "b/x>c/x")
    assert found(rule("a", allow="b"), files, default="deny") == [
        f"a/x.py:3 {REFUSED}",
        f"b/x.py:1 {REFUSED}",
    ]


def test_a_rule_can_allow_some_files_of_a_node():
    files = modules("a/x>b/api", "a/x>b/inner") | held("a>b")
    stated = {"id": "R", "source": "a", "allow": [path("b/api.py")]}
    report = check_files(files | {MATRIX: {"default": "deny", "rules": [stated]}})
    assert places(report) == [f"a/x.py:2 {REFUSED}"]
