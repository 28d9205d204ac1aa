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
