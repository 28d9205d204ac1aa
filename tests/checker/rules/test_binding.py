import pytest

from support import check_files, findings, graph

TREE = dict.fromkeys(
    ("src/a.py", "src/C#/b.cs", "svc/pay/main.go", "svc/tax/main.go", "svc/notes/x.md"), ""
)


def check(*nodes, files=None, at="a.graph.json", **header):
    return check_files({**TREE, **(files or {}), at: graph(*nodes, **header)})


def binding(report):
    found = (f for f in report["findings"] if not f["code"].startswith("UML"))
    return [(f["code"], f["line"], f["evidence"]) for f in found]


@pytest.mark.parametrize(
    "ref",
    [
        *("src", "src/", "./src/a.py", "src/a.py:12", "src/a.py#main", "src/a.py:3-9"),
        *("src/C#", "src/C#/b.cs#Main", "src/*.py", "**/main.go", "https://example.com/x"),
    ],
)
def test_refs_that_resolve(ref):
    assert binding(check({"id": "n", "refs": [ref]})) == []


@pytest.mark.parametrize(
    "ref", ["sr", "SRC", "src/*.cs", "src\\a.py", "../src", "/src", "", "#x", 7, {"path": "src"}]
)
def test_refs_that_do_not(ref):
    report = check({"id": "n", "refs": ["src", ref]})
    assert binding(report) == [("REF_UNRESOLVED", 3, {"node": "n", "ref": ref})]


def test_refs_start_at_the_root_setting():
    node = {"id": "n", "refs": ["a.py", "svc"]}
    report = check(node, at="docs/a.graph.json", archline={"root": "../src"})
    assert binding(report) == [("REF_UNRESOLVED", 6, {"node": "n", "ref": "svc"})]


def test_ownership():
    outer, inner = {"id": "a", "refs": ["src"]}, {"id": "b", "refs": ["src"]}
    nodes = [{"id": "a", "line": 3}, {"id": "b", "line": 4}]
    expected = ("OWNERSHIP_CONFLICT", 4, {"ref": "src", "nodes": nodes})
    assert binding(check(outer, inner)) == [expected]
    assert binding(check(outer, inner | {"parent": "m"}, {"id": "m", "parent": "a"})) == []
    assert binding(check(outer, inner | {"refs": ["src/a.py"]})) == []


@pytest.mark.parametrize("table", [{"app": {}}, [{"id": "app"}], ["app"]])
@pytest.mark.parametrize(
    ("field", "key"),
    [("kind", "kinds"), ("class", "classes"), ("lane", "lanes"), ("region", "regions")],
)
def test_unknown_key(field, key, table):
    nodes = ({"id": "a", field: "app"}, {"id": "b", field: "apps"})
    report = check(*nodes, **{key: table})
    assert binding(report) == [("UNKNOWN_KEY", 7, {"node": "b", "field": field, "value": "apps"})]
    assert 'did you mean "app"' in findings(report, "UNKNOWN_KEY")[0]["message"]
    assert binding(check(*nodes)) == []


def test_regions():
    nodes = [
        {"id": "named", "region": "eu"},
        {"id": "on the border", "x": 10, "y": 0.0},
        {"id": "out", "x": 10**400, "y": 5},
        {"id": "nowhere"},
    ]
    report = check(*nodes, regions=[{"id": "eu", "x": 0, "y": 0, "w": 10, "h": 10}])
    assert binding(report) == [
        ("REGION_UNCOVERED", 8, {"node": "out"}),
        ("REGION_UNCOVERED", 9, {"node": "nowhere"}),
    ]


@pytest.mark.parametrize("ref", ["svc/pay", "svc/pay/main.go", "svc/p*/**"])
def test_units_by_roots(ref):
    nodes = [{"id": "pay", "kind": "s", "refs": [ref]}, {"id": "x", "kind": "s", "refs": ["src"]}]
    report = check(*nodes, kinds={"s": {"roots": ["svc/*"], "marker": "main.go"}})
    assert binding(report) == [
        ("UNIT_UNMAPPED", 3, {"kind": "s", "unit": "svc/tax"}),
        ("KIND_MISMATCH", 7, {"kind": "s", "node": "x"}),
    ]
    assert report["coverage"] == {"s": {"mapped": 1, "total": 2}}


def test_without_a_marker_every_match_is_a_unit():
    report = check("n", kinds={"s": {"roots": ["svc/*"]}})
    assert report["coverage"] == {"s": {"mapped": 0, "total": 3}}


def test_units_by_index():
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
def test_a_kind_that_finds_nothing(kind):
    report = check({"id": "n", "kind": "s"}, kinds={"s": kind})
    assert binding(report) == [("KIND_EMPTY", 3, {"kind": "s"})]


def test_a_numeric_index_is_the_users_own_data():
    assert binding(check({"id": "n", "kind": "s"}, kinds={"s": {"index": 2}})) == []


def test_a_runaway_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr("archline.checker.project.user_patterns.MOST_SECONDS", 0.2)
    report = check("n", kinds={"s": {"index": "i", "pattern": "(a+)+b"}}, files={"i": "a" * 60})
    assert binding(report) == [("LIMIT_EXCEEDED", 3, {"kind": "s"})]
