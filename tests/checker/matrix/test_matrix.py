import json
import random
from fnmatch import fnmatchcase

import pytest

from archline import verify
from support import check_files, codes, findings, graph


def check(matrix, *parts, **header):
    return check_files({"a.graph.json": graph(*parts, **header), "a.matrix.json": matrix})


def rules(*listed, **rest):
    return {"rules": [{"id": f"R{n}", **rule} for n, rule in enumerate(listed)], **rest}


def test_deny_wins_and_the_first_denying_rule_is_named():
    matrix = rules(
        {"source": "a", "allow": ["b"]},
        {"source": "?", "deny": ["b"], "reason": "Keep out."},
        {"source": "*", "deny": ["*"]},
    )
    (finding,) = check(matrix, "a>b")["findings"]
    assert (finding["line"], finding["reason"]) == (7, "Keep out.")
    assert finding["evidence"] == {
        "edge": {"from": "a", "to": "b", "line": 7},
        "basis": "deny",
        "matchedRules": ["R0", "R1", "R2"],
        "rule": "R1",
    }


@pytest.mark.parametrize(("default", "basis"), [("deny", "unlisted"), ("allow", "default")])
def test_edge_verdicts(default, basis):
    report = check(rules({"source": "a", "allow": ["b"]}, default=default), "a>b", "b>c")
    keys = ("file", "from", "to", "line", "matchedRules", "allowed", "basis")
    assert report["edgeVerdicts"] == [
        dict(zip(keys, row, strict=True))
        for row in (
            ("a.graph.json", "a", "b", 8, ["R0"], True, "allow"),
            ("a.graph.json", "b", "c", 9, [], default == "allow", basis),
        )
    ]
    assert report["summary"]["disallowedEdges"] == (default == "deny")


def test_a_node_is_in_the_first_layer_that_matches_it():
    layers = [{"name": "top", "members": ["xa"]}, {"name": "low", "members": ["x*"]}]
    (finding,) = check({"layers": layers}, "xb>xa", "xb>xc", "free>xa", "xb>out")["findings"]
    violation = {"from": "xb", "to": "xa", "fromLayer": "low", "toLayer": "top", "line": 10}
    assert (finding["line"], finding["evidence"]) == (10, {"violations": [violation]})


@pytest.mark.parametrize(("source", "unmet", "line"), [("s*", ["s2"], 6), ("none", [], 2)])
def test_require(source, unmet, line):
    matrix = rules({"source": source, "allow": ["log"], "require": True})
    report = check(matrix, {"id": "s0", "container": True}, "s1>log", "s2>s1")
    (finding,) = findings(report, "UML025")
    missing = {"rule": "R0", "source": source, "expected": ["log"], "unsatisfiedFrom": unmet}
    assert finding["evidence"] == {"missing": [missing | {"noSourceMatch": not unmet}]}
    assert finding["line"] == line


def test_a_plain_link_is_judged_as_written():
    matrix = rules(
        {"source": "a", "allow": ["b"], "require": True}, {"source": "b", "deny": ["a", "c"]}
    )
    report = check(matrix, "a>b", "b>c", directed=False)
    assert [f["evidence"]["edge"]["to"] for f in report["findings"]] == ["c"]


@pytest.mark.parametrize(
    ("pattern", "matched"),
    [
        ("back.*", {"core", "api", "db", "back.old"}),
        ("back.d?", {"db"}),
        ("back.core.*", {"db"}),
        ("core.db", {"db"}),
        ("back", {"back"}),
        ("core.api", set()),
        ("b*k.db", set()),
        ("Back.*", set()),
    ],
)
def test_container_patterns(pattern, matched):
    parents = {"core": "back", "api": "back", "db": "core"}
    nodes = [{"id": name, "parent": parent} for name, parent in parents.items()]
    edges = [f"web>{name}" for name in (*parents, "back", "back.old")]
    report = check(rules({"source": "web", "deny": [pattern]}), *nodes, *edges)
    assert {f["evidence"]["edge"]["to"] for f in findings(report, "UML023")} == matched


def test_a_pattern_is_unmatched_only_if_no_governed_diagram_has_it():
    matrix = """{ // comments and trailing commas are fine
      "layers": [{"name": "top", "members": ["a", "gone"]}],
      "rules": [{"id": "R", "source": "a", "deny": ["y",
         "z"]},
        {"id": "S"},],
    }"""
    files = {"a.graph.json": graph("a>b"), "d/x.graph.json": graph("x>y")}
    report = check_files(files | {"architecture.matrix.json": matrix})
    assert set(codes(report)) == {"RULE_UNMATCHED"}
    assert [(f["line"], f["evidence"]) for f in report["findings"]] == [
        (2, {"layer": "top", "pattern": "gone"}),
        (4, {"rule": "R", "pattern": "z"}),
        (5, {"rule": "S", "pattern": None}),
    ]


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ('"rule": []', "rule"),
        ('"$schema": 1', "$schema"),
        ('"default": "Deny"', "default"),
        ('"default": ["deny"]', "default"),
        ('"rules": {}', "rules"),
        ('"rules": [1]', "rules[0]"),
        ('"rules": [{"source": "a"}]', "rules[0].id"),
        ('"rules": [{"id": "R"}, {"id": "R"}]', "rules[1].id"),
        ('"rules": [{"id": "R", "alow": ["a"]}]', "rules[0].alow"),
        ('"rules": [{"id": "R", "allow": []}]', "rules[0].allow"),
        ('"rules": [{"id": "R", "deny": "a"}]', "rules[0].deny"),
        ('"rules": [{"id": "R", "deny": ["a", ""]}]', "rules[0].deny[1]"),
        ('"rules": [{"id": "R", "source": ["a"]}]', "rules[0].source"),
        ('"rules": [{"id": "R", "require": true}]', "rules[0].require"),
        ('"rules": [{"id": "R", "require": 1, "allow": ["a"]}]', "rules[0].require"),
        ('"rules": [{"id": "R", "reason": null}]', "rules[0].reason"),
        ('"rules": [{"id": "R", "deny": ["a"], "deny": ["b"]}]', "deny"),
        ('"layers": [{"name": "top"}]', "layers[0].members"),
        ('"layers": [{"members": ["a"]}]', "layers[0].name"),
    ],
)
def test_each_fault_names_its_field_and_line(text, field):
    (finding,) = check("{\n\n" + text + "\n}", "a>b")["findings"]
    assert (finding["code"], finding["file"]) == ("MATRIX_INVALID", "a.matrix.json")
    assert finding["line"] == 3
    assert field in finding["message"]


@pytest.mark.parametrize("text", ["", "[]", "null", "{", b"\xff{}"])
def test_a_file_that_is_no_matrix(text):
    assert codes(check(text, "a>b")) == ["MATRIX_INVALID"]


@pytest.mark.parametrize("depth", [201, 5000])
def test_a_matrix_nested_too_deeply(depth):
    assert codes(check('{"rules":' + "[" * depth + "]" * depth + "}", "a>b")) == ["LIMIT_EXCEEDED"]


def test_an_invalid_matrix_applies_nothing_and_structure_is_still_judged():
    report = check(rules({"source": "a", "deny": ["b"]}, {"allow": []}, default=1), "a>b", "b>a")
    assert codes(report) == ["UML022_CYCLE", "MATRIX_INVALID", "MATRIX_INVALID"]
    assert "edgeVerdicts" not in report


LOOKUP = [
    "d/own.json",
    "configured.json",
    "d/e/a.matrix.json",
    "d/e/architecture.matrix.json",
    "d/architecture.matrix.json",
    "architecture.matrix.json",
]


@pytest.mark.parametrize("first", range(len(LOOKUP)))
def test_lookup_order(first):
    files = {p: {"rules": [{"id": p, "source": "a", "deny": ["b"]}]} for p in LOOKUP[first:]}
    header = {"archline": {"matrix": "../own.json"}} if first == 0 else {}
    files["d/e/a.graph.json"] = graph("a>b", **header)
    if first <= 1:
        files["archline.toml"] = 'matrix = "configured.json"'
    assert [f["evidence"]["rule"] for f in findings(check_files(files), "UML")] == [LOOKUP[first]]


@pytest.mark.parametrize("path", ["gone.json", "../outside.json", "."])
def test_a_named_matrix_that_is_missing_has_no_fallback(path):
    (finding,) = check({"default": "deny"}, "a>b", archline={"matrix": path})["findings"]
    assert (finding["code"], finding["line"]) == ("MATRIX_INVALID", 3)


def test_verdicts_follow_the_definition_in_any_rule_order():
    rng = random.Random(2)
    names, patterns = ["a", "ab", "b.c", "c:d"], ["*", "a*", "?", "??", "*c*", "b.c", "c:d", "ab"]
    pairs = [(a, b) for a in names for b in names]
    text = graph(*(f"{a}>{b}" for a, b in pairs)).decode()

    def names_end(listed, key, start, end):
        matching = (rule for rule in listed if fnmatchcase(start, rule["source"]))
        return any(fnmatchcase(end, p) for rule in matching for p in rule.get(key, ()))

    for _ in range(100):
        drawn = [
            {"source": rng.choice(patterns)}
            | {key: rng.sample(patterns, 2) for key in ("allow", "deny") if rng.random() < 0.6}
            for _ in range(rng.randint(1, 5))
        ]
        matrix = rules(*drawn, default=rng.choice(["allow", "deny"]))
        expected = [
            not names_end(drawn, "deny", *pair)
            and (matrix["default"] == "allow" or names_end(drawn, "allow", *pair))
            for pair in pairs
        ]
        for _ in range(3):
            rng.shuffle(matrix["rules"])
            report = verify({"diagram": text, "matrix": matrix})
            assert [v["allowed"] for v in report["edgeVerdicts"]] == expected, json.dumps(matrix)
            assert len(findings(report, "UML023")) == expected.count(False)
