"""A kind's units against its nodes."""

import pytest


@pytest.mark.parametrize("ref", ["svc/pay", "svc/pay/main.go", "svc/p*/**"])
def test_units_by_roots(check, binding, ref):
    nodes = [{"id": "pay", "kind": "s", "refs": [ref]}, {"id": "x", "kind": "s", "refs": ["src"]}]
    report = check(*nodes, kinds={"s": {"roots": ["svc/*"], "marker": "main.go"}})
    assert binding(report) == [
        ("UNIT_UNMAPPED", 3, {"kind": "s", "unit": "svc/tax"}),
        ("KIND_MISMATCH", 7, {"kind": "s", "node": "x"}),
    ]
    assert report["coverage"] == {"s": {"mapped": 1, "total": 2}}


def test_without_a_marker_every_match_is_a_unit(check):
    report = check("n", kinds={"s": {"roots": ["svc/*"]}})
    assert report["coverage"] == {"s": {"mapped": 0, "total": 3}}


def test_units_by_index(check, binding):
    kinds = {"job": {"index": "jobs.txt", "pattern": "^job (.+)$"}}
    nodes = [{"id": name, "kind": "job"} for name in ("café", "old")]
    report = check(*nodes, kinds=kinds, files={"jobs.txt": "\ufeffjob café\r\njob new\r\n"})
    assert binding(report) == [
        ("UNIT_UNMAPPED", 3, {"kind": "job", "unit": "new"}),
        ("KIND_MISMATCH", 7, {"kind": "job", "node": "old"}),
    ]


@pytest.mark.parametrize(
    "kind",
    [
        {"roots": ["apps/*"]},
        {"roots": []},
        {"roots": [1]},
        {"roots": ["svc/*"], "marker": "go.mod"},
        {"index": "gone", "pattern": "(a)"},
        {"index": "src/a.py", "pattern": "(a)"},
        {"index": "src/a.py", "pattern": "("},
        {"index": "src/a.py", "pattern": "(a)(b)"},
        {"index": "src/a.py"},
        {"index": ["src/a.py"], "pattern": "(a)"},
    ],
)
def test_a_kind_that_finds_nothing(check, binding, kind):
    report = check({"id": "n", "kind": "s"}, kinds={"s": kind})
    assert binding(report) == [("KIND_EMPTY", 3, {"kind": "s"})]


def test_a_numeric_index_is_the_users_own_data(check, binding):
    assert binding(check({"id": "n", "kind": "s"}, kinds={"s": {"index": 2}})) == []


def test_a_runaway_pattern_is_stopped(check, binding, monkeypatch):
    monkeypatch.setattr("archline.checker.files.user_patterns.MOST_SECONDS", 0.2)
    report = check("n", kinds={"s": {"index": "i", "pattern": "(a+)+b"}}, files={"i": "a" * 60})
    assert binding(report) == [("LIMIT_EXCEEDED", 3, {"kind": "s"})]
