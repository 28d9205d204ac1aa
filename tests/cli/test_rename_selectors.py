"""`node rename` follows each form of selector, or else refuses and writes nothing."""

import json

import pytest

from debts import MATRIX, put_on_record
from support import as_bytes, graph

A = "a.graph.json"
NODES = ["web", "db", "s.a", "s.b", "x.app", "x.db", "y.app", "y.db"]
DIAGRAM = graph("web>s.a", "web>s.b", "s.a>db", "x.app>x.db", "y.app>y.db", "web>x.app", *NODES)
FILES = {A: DIAGRAM, "src/x/main.py": ""}
S = {"id": "s.*"}
SRC = {"path": "src"}


def matrix(rule):
    return as_bytes(json.dumps({"rules": [{"id": "R1", **rule}]}))


def excepting(source, target):
    return {"source": "*", "deny": ["db"], "except": [{"from": source, "to": target}]}


FOLLOWED = {
    "a list of sources": ("web>t", lambda web: {"source": ["db", web], "deny": ["y.db"]}),
    "an object": ("web>t", lambda web: {"source": {"id": web}, "deny": ["db"]}),
    "not": ("web>t", lambda web: {"source": {"id": "*", "not": [web]}, "deny": ["s.*"]}),
    "not in not": (
        "s.a>s.c",
        lambda a: {"source": {"id": "*", "not": [S | {"not": [{"id": a}]}]}, "deny": ["y.app"]},
    ),
    "not beside a path": ("web>t", lambda web: {"source": SRC | {"not": [web]}, "deny": ["db"]}),
    "except": ("s.a>t", lambda a: excepting(a, [{"id": "db"}])),
    "only": ("db>t", lambda db: {"source": "s.*", "only": [db, SRC]}),
    "reachableFrom": ("web>t", lambda web: {"source": "db", "reachableFrom": [web]}),
    "a lone layer": ("web>t", lambda web: {"layers": [web, ["db"]]}),
    "independent": ("s.a>t", lambda a: {"layers": ["web", {"independent": [a, "s.b"]}]}),
}


def assert_follows(repo, change, before, after):
    put_on_record(repo, FILES | {MATRIX: matrix(before)})
    done = repo.archline("node", "rename", A, *change.split(">"))
    assert done.returncode == 0, done.output
    assert repo.read(MATRIX) == matrix(after)
    repo.git("add", "--all")
    report = repo.report("check", "--staged")
    assert report["findings"] + report["warnings"] == []


@pytest.mark.parametrize(("change", "rule"), FOLLOWED.values(), ids=FOLLOWED)
def test_an_id_is_followed(repo, change, rule):
    old, new = change.split(">")
    assert_follows(repo, change, rule(old), rule(new))


SHARED = {
    "a source": lambda s: {"source": s, "deny": ["web"]},
    "a duty": lambda s: {"source": s, "allow": ["db"], "require": True},
    "acyclic": lambda s: {"source": s, "acyclic": "siblings"},
    "a layer": lambda s: {"layers": ["web", s, "db"]},
    "an exception": lambda s: excepting(s, "db"),
}


@pytest.mark.parametrize("rule", SHARED.values(), ids=SHARED)
def test_a_lone_pattern_that_other_nodes_need_becomes_a_list(repo, rule):
    assert_follows(repo, "s.a>t", rule("s.*"), rule(["s.*", "t"]))


def test_an_object_may_lose_a_node_that_its_list_keeps(repo):
    def rule(name):
        return {"source": "db", "deny": [S, name]}

    assert_follows(repo, "s.a>t", rule("s.a"), rule("t"))


def test_a_capture_may_take_another_value(repo):
    rule = {"source": {"id": "s.{m}"}, "deny": [{"id": "s.*", "not": [{"id": "s.{m}"}]}]}
    assert_follows(repo, "s.a>s.c", rule, rule)


def test_a_pattern_keeps_its_captures_when_a_container_is_renamed(folder):
    def rule(name):
        return {"source": {"id": name + ".{m}"}, "only": [{"id": "{m}.db"}]}

    members = [{"id": name, "parent": "back"} for name in "xy"]
    folder.write({A: graph("back", *members, "x.db", "y.db"), MATRIX: matrix(rule("back"))})
    assert folder.archline("node", "rename", A, "back", "rear").returncode == 0
    assert folder.read(MATRIX) == matrix(rule("rear"))


OWN_DB = {"source": {"id": "{m}.app"}, "only": [{"id": "{m}.db"}]}
LOST = "as it does now"
GAINED = "matches more, which would change"
REFUSED = {
    "an object that others need": ("s.a>t", {"source": S, "deny": ["web"]}, LOST),
    "a regex": ("s.a>t", {"source": {"id": "*", "regex": "^s"}, "deny": ["web"]}, LOST),
    "into a not": ("db>s.c", {"source": "web", "deny": [{"id": "*", "not": ["s.*"]}]}, LOST),
    "out of a capture": ("x.app>t", OWN_DB, LOST),
    "a source parted from its target": ("x.app>z.app", OWN_DB, LOST),
    "a target parted from its source": ("x.db>z.db", OWN_DB, LOST),
    "the ends of an exception": ("x.db>z.db", excepting({"id": "{m}.app"}, {"id": "{m}.db"}), LOST),
    "a capture that a path uses": (
        "x.app>z.app",
        {"source": {"id": "{m}.app"}, "deny": [{"path": "src/{m}"}]},
        LOST,
    ),
    "into only": ("db>s.c", {"source": "web", "only": [S]}, GAINED),
    "into an exception": ("web>s.c", excepting("s.*", "db"), GAINED),
    "into a rule about files": ("db>s.c", {"source": SRC, "only": ["s.*"]}, GAINED),
}


@pytest.mark.parametrize(("change", "rule", "words"), REFUSED.values(), ids=REFUSED)
def test_a_rename_that_a_rule_cannot_follow_is_refused(folder, change, rule, words):
    folder.write(FILES | {MATRIX: matrix(rule)})
    done = folder.archline("node", "rename", A, *change.split(">"))
    assert done.returncode == 1
    assert words in done.stderr
    assert f"of rule R1 at {MATRIX}:1" in done.stderr
    assert (folder.read(A), folder.read(MATRIX)) == (DIAGRAM, matrix(rule))
