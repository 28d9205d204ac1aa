"""Cycles of drawn edges."""

from support import check_files, codes, findings, graph


def check(*parts, **header):
    return check_files({"a.graph.json": graph(*parts, **header)})


def test_cycle_evidence():
    tangle, loop = findings(check("a>b", "b>c", "c>a", "c>b", "d>d"), "UML022")
    evidence = tangle["evidence"]
    assert (tangle["line"], evidence["cycle"], evidence["members"]) == (10, ["b", "c", "b"], 3)
    assert evidence["path"] == [
        {"from": "b", "to": "c", "line": 10},
        {"from": "c", "to": "b", "line": 12},
    ]
    assert loop["evidence"]["cycle"] == ["d", "d"]


def test_a_plain_link_is_an_edge_that_closes_no_cycle():
    assert codes(check("a>b", "b>a", directed=False)) == []
    edges = [{"from": "a", "to": "b"}, {"from": "b", "to": "a", "directed": False}]
    assert codes(check("a", "b", edges=edges)) == []


def test_a_known_tangle_that_grows_stands_at_the_edge_that_was_added(judge_change):
    """The older edge from b to c joins the tangle too, and is drawn further down."""
    before = {"a.graph.json": graph("a>b", "b>a", "b>c")}
    after = {"a.graph.json": graph("a>b", "c>a", "b>a", "b>c")}
    [finding] = judge_change(before, after, gate_base="base").added
    assert finding.place.line == 9
    assert finding.message == "cycle: c -> a -> b -> c; new in it: b -> c, c -> a"
    assert finding.evidence["shortest"] is False
