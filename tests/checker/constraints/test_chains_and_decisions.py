import pytest

from archline import serialize_graph
from support import check_files, codes, findings, graph

TRANSITIVE = {"rules": [{"id": "R", "source": "web", "deny": ["db"], "transitive": True}]}


def judge(diagram, matrix, **more):
    return check_files({"a.graph.json": diagram, "a.matrix.json": matrix} | more)


def calls(*pairs, **limit):
    nodes = [{"id": name} for name in sorted(set("ab".join(("", *pairs))))]
    edges = [{"from": a, "to": b, "kind": "call"} for a, b in pairs] + [{"from": "a", "to": "b"}]
    diagram = serialize_graph({"nodes": nodes, "edges": edges})
    return judge(diagram, {"limits": [{"id": "L", "edgeKind": "call", **limit}]})


def test_a_transitive_deny_shows_the_shortest_chain():
    diagram = graph("web>x", "x>y", "y>db", "web>z", "z>db")
    (finding,) = judge(diagram, TRANSITIVE)["findings"]
    assert (finding["code"], finding["evidence"]["chain"]) == (
        "UML023_DISALLOWED_EDGE",
        ["web", "z", "db"],
    )
    assert codes(judge(diagram, {"rules": [TRANSITIVE["rules"][0] | {"transitive": False}]})) == []
    assert len(judge(graph("web>db", "web>z", "z>db"), TRANSITIVE)["findings"]) == 1


def test_a_transitive_deny_holds_for_imports():
    nodes = [{"id": name, "refs": [f"{name}.py"]} for name in ("web", "z", "db")]
    diagram = graph(*nodes, "web>z", archline={"reconcile": True})
    code = {"web.py": "\nimport z\n", "z.py": "import db\n", "db.py": ""}
    (finding,) = findings(judge(diagram, TRANSITIVE, **code), "SRC_DISALLOWED")
    assert (finding["file"], finding["line"], finding["evidence"]["chain"]) == (
        "web.py",
        2,
        ["web", "z", "db"],
    )


def test_max_incoming_counts_nodes():
    assert codes(calls("ac", "ac", "bd", maxIncoming=1)) == []
    assert calls("ac", "bc", maxIncoming=1)["findings"][0]["evidence"]["sources"] == ["a", "b"]


def test_max_chain_counts_edges_of_that_kind():
    assert codes(calls("bc", "cd", maxChain=2)) == []
    (finding,) = calls("ab", "bc", "cd", "ad", maxChain=2)["findings"]
    assert finding["evidence"]["chain"] == list("abcd")
    assert codes(calls("bc", "cb", maxChain=5)) == ["CHAIN_TOO_LONG", "UML022_CYCLE"]


@pytest.mark.parametrize(
    "limit", [{}, {"maxChain": -1}, {"maxChain": True}, {"maxChian": 1, "maxIncoming": 1}]
)
def test_a_bad_limit(limit):
    assert codes(calls("ab", **limit)) == ["MATRIX_INVALID"]


def test_a_limit_on_a_kind_that_no_edge_has():
    assert codes(calls("ab", maxChain=1, edgeKind="cal")) == ["RULE_UNMATCHED"]


@pytest.mark.parametrize(
    ("text", "stale"),
    [
        ("## Status\n\nAccepted\n\nSupersedes 3\n\n## Context\n\nRejected ideas follow.", False),
        ("## Status\r\n\r\nAccepted\r\n\r\nSuperceded by [9](9.md)\r\n", True),
        ('---\nstatus: "deprecated"\n---\n', True),
        ("* **Status:** Rejected\n", True),
        ("| Status | ~~Accepted~~ Superseded |\n", True),
        ("Status\n======\n\nAccepted\n\nContext\n=======\n\nDeprecated calls", False),
        ("Status codes were rejected.", False),
        (None, True),
    ],
)
def test_a_decision_that_no_longer_holds(text, stale):
    matrix = {"rules": [{"id": "R", "source": "a", "deny": ["b"], "adr": "adr/7.md"}]}
    report = judge(graph("a>b"), matrix, **({"adr/7.md": text} if text else {}))
    assert bool(findings(report, "ADR_STALE")) == stale
    assert "adr/7.md" in findings(report, "UML023")[0]["reason"]


def test_superseding_a_decision_is_seen_at_commit(repo):
    matrix = {"rules": [{"id": "R", "source": "b", "deny": ["a"], "adr": "7.txt"}]}
    repo.commit(
        {"a.graph.json": graph("a>b"), "a.matrix.json": matrix, "7.txt": "Status: accepted"}
    )
    repo.stage({"7.txt": "Status: superseded"})
    assert codes(repo.report("hook")) == ["ADR_STALE"]
