"""`allow`, `deny` and the matrix's `default`."""

import json
import random
from fnmatch import fnmatchcase

import pytest

from archline import verify
from support import findings, graph


def rules(*listed, **rest):
    return {"rules": [{"id": f"R{n}", **rule} for n, rule in enumerate(listed)], **rest}


def test_deny_wins_and_the_first_denying_rule_is_named(check_matrix):
    matrix = rules(
        {"source": "a", "allow": ["b"]},
        {"source": "?", "deny": ["b"], "reason": "Keep out."},
        {"source": "*", "deny": ["*"]},
    )
    (finding,) = check_matrix(matrix, "a>b")["findings"]
    assert (finding["line"], finding["reason"]) == (7, "Keep out.")
    assert finding["evidence"] == {
        "edge": {"from": "a", "to": "b", "line": 7},
        "basis": "deny",
        "matchedRules": ["R0", "R1", "R2"],
        "rule": "R1",
    }


@pytest.mark.parametrize(("default", "basis"), [("deny", "unlisted"), ("allow", "default")])
def test_edge_verdicts(check_matrix, default, basis):
    report = check_matrix(rules({"source": "a", "allow": ["b"]}, default=default), "a>b", "b>c")
    keys = ("file", "from", "to", "line", "matchedRules", "allowed", "basis")
    assert report["edgeVerdicts"] == [
        dict(zip(keys, row, strict=True))
        for row in (
            ("a.graph.json", "a", "b", 8, ["R0"], True, "allow"),
            ("a.graph.json", "b", "c", 9, [], default == "allow", basis),
        )
    ]
    assert report["summary"]["disallowedEdges"] == (default == "deny")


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


DENY_DB = {"source": "web", "deny": ["db"]}
ALLOW_DRAWN = [{"source": "web", "allow": ["core"]}, {"source": "core", "allow": ["db"]}]
LETS_WEB_USE_DB = ["this change lets web depend on db, which a.matrix.json forbade"]


@pytest.mark.parametrize(
    ("old", "new", "messages"),
    [
        (rules(DENY_DB), rules(), LETS_WEB_USE_DB),
        (rules(DENY_DB), rules(DENY_DB | {"source": "core"}), LETS_WEB_USE_DB),
        (rules(DENY_DB), rules(DENY_DB | {"typeOnly": "ignore"}), ["this change weakens rule R0"]),
        (
            rules(*ALLOW_DRAWN, default="deny"),
            rules(*ALLOW_DRAWN, {"source": "web", "allow": ["db"]}, default="deny"),
            LETS_WEB_USE_DB,
        ),
        (rules(DENY_DB), rules(DENY_DB | {"id": "renamed", "source": "*"}), []),
        (rules(DENY_DB | {"typeOnly": "ignore"}), rules(DENY_DB), []),
        (
            rules(DENY_DB | {"typeOnly": "ignore"}),
            rules(DENY_DB | {"typeOnly": "ignore", "reason": "Go through core."}),
            [],
        ),
    ],
)
def test_weaker_than(loosening, old, new, messages):
    assert loosening(old, new) == messages


def test_with_no_files_the_default_spares_what_a_path_may_allow():
    rule = {"id": "R", "source": "web", "allow": [{"path": "src/core"}]}
    text = "flowchart LR\nweb --> core\ncore --> db\n"
    report = verify({"diagram": text, "matrix": {"default": "deny", "rules": [rule]}})
    assert [each["evidence"]["edge"]["from"] for each in report["findings"]] == ["core"]
