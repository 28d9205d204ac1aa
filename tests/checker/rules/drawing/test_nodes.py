"""Nodes with no edge, and edges with no node."""

from archline import serialize_graph
from support import check_files, codes, findings, graph

FILE = "a.graph.json"


def check(*parts, **header):
    return check_files({FILE: graph(*parts, **header)})


def located(report, code):
    return [(finding["line"], finding["evidence"]) for finding in findings(report, code)]


def test_isolated_spares_containers_but_not_their_members():
    report = check({"id": "box", "container": True}, "top", {"id": "in", "parent": "top"}, "a>b")
    assert located(report, "UML") == [(5, {"nodes": [{"id": "in", "line": 5}]})]
    assert report["verdict"] == "pass_with_findings"


def test_dangling_is_reported_once_at_its_first_use_with_a_suggestion():
    edges = [{"from": "web", "to": "order"}, {"from": "order", "to": "orders"}]
    nodes = [{"id": "web"}, {"id": "orders", "parent": "zone"}]
    report = check_files({FILE: serialize_graph({"nodes": nodes, "edges": edges})})
    assert located(report, "UML021") == [
        (4, {"nodes": [{"id": "zone", "line": 4}]}),
        (7, {"nodes": [{"id": "order", "line": 7}]}),
    ]
    assert 'did you mean "orders"' in report["findings"][1]["message"]
    assert (report["summary"]["nodes"], report["summary"]["dangling"]) == (4, 2)


def test_a_node_marked_undeclared_dangles():
    assert codes(check({"id": "b", "declared": False}, "a>b")) == ["UML021_DANGLING_REFERENCE"]
