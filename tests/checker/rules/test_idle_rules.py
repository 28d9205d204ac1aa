"""A rule that cannot refuse what it seems to is reported, with a cure."""

import pytest
from rules_by_path import found, messages, modules, path, rule, stack, under

from support import check_files, codes, graph

FILES = modules("p/a/x", "p/a/y", "p/b/x")
DENY = rule("p/a", deny="p/b")


def warnings(rules, files=FILES, **matrix):
    report = check_files(under(rules, files, **matrix))
    return [each for each in report["findings"] if each["code"] == "RULE_UNMATCHED"]


@pytest.mark.parametrize(
    ("stated", "words"),
    [
        (stack("p", "p/a"), 'all that "p/a" matches is in a higher layer'),
        (rule("p/**/*.py", acyclic="siblings"), "is one file, so none has children"),
        (rule({"package": "yaml"}, deny="p/b"), "a package's own imports are not read"),
        (DENY | {"deny": [path("p/b"), "c"]}, 'rule R judges no code: it names the node "c"'),
    ],
)
def test_an_idle_rule_is_reported(stated, words):
    [warning] = warnings(stated, FILES | {"a.graph.json": graph("c>d")})
    assert words in warning["message"]


@pytest.mark.parametrize("stated", [stack("p/a", "p"), rule("p/*", acyclic="siblings"), DENY])
def test_a_rule_with_work_to_do_is_not(stated):
    assert warnings(stated) == []


def test_a_rule_of_paths_and_nodes_has_work_under_a_diagram_that_holds_the_code():
    held = graph({"id": "c", "refs": ["p"]}, archline={"reconcile": "rules"})
    assert warnings(DENY | {"deny": [path("p/b"), "c"]}, FILES | {"a.graph.json": held}) == []


def test_a_slip_in_within_is_reported():
    [warning] = warnings(DENY, within=[path("q")])
    assert warning["message"] == '"q" in within matches no file'


def test_a_path_that_is_written_as_an_id_gets_its_cure(folder):
    folder.write(under({"id": "R", "source": "p/a", "deny": [path("p/b")]}, FILES))
    assert 'write {"path": "p/a"}' in folder.archline("check").output


@pytest.mark.parametrize(
    ("stated", "words"),
    [
        (rule("p", transitive=False), "asks nothing"),
        (rule(None, layers=[{"independant": [path("p/*")]}]), 'did you mean "independent"?'),
        (rule("p", interface={"of": path("p/b"), "expose": ["(?i)x"]}), "as in (?i:name)"),
        (rule("p/{n}", interface={"of": path("p/b"), "expose": ["{n}"]}), "cannot use a capture"),
    ],
)
def test_a_mistake_gets_its_cure(stated, words):
    assert words in " ".join(messages(stated, FILES))


def test_a_rule_that_points_at_the_tests_judges_them_all():
    files = FILES | modules("tests/helpers>p/b/x", "tests/test_b>p/b/x", "p/a/test_c>p/b/x")
    assert found(rule(["tests", "p/a"], deny="p/b"), files) == [
        "tests/helpers.py:1 SRC_DISALLOWED_IMPORT",
        "tests/test_b.py:1 SRC_DISALLOWED_IMPORT",
    ]


def test_an_empty_only_refuses_every_edge():
    files = under({"id": "R", "source": "a", "only": []}, {"a.graph.json": graph("a>b")})
    assert codes(check_files(files)) == ["UML023_DISALLOWED_EDGE"]


@pytest.mark.parametrize(("source", "count"), [("front", 0), ("front.*", 1)])
def test_a_rule_on_trial_matches_what_it_will_afterwards(source, count):
    drawing = graph("front", {"id": "web", "parent": "front"}, "web>db")
    for severity in ("error", "warning"):
        stated = {"id": "R", "source": source, "deny": ["db"], "severity": severity}
        report = check_files(under(stated, {"a.graph.json": drawing}))
        assert len(report["findings"]) == count


def test_a_required_edge_is_named_with_its_capture():
    stated = {"id": "R", "source": {"id": "{m}.ui"}, "allow": [{"id": "{m}.db"}], "require": True}
    drawing = graph("a.ui>a.db", "b.ui>a.db", "b.db>a.db")
    assert messages(stated, {"a.graph.json": drawing}) == ["b.ui must depend on b.db (rule R)"]
