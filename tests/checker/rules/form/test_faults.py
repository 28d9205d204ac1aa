"""Files that hold no usable diagram."""

import pytest

from archline import serialize_graph
from support import check_files, codes, findings, graph


def test_no_nodes():
    [finding] = findings(check_files({"a.graph.json": graph()}), "UML026")
    assert (finding["line"], finding["evidence"]) == (2, {"notation": "graph"})


@pytest.mark.parametrize(
    ("nodes", "edges", "line", "cause"),
    [
        ([{"id": 1}, {"id": "1"}], [], 4, "repeated"),
        ([{"id": "a"}, {"label": "b"}], [], 4, 'no "id"'),
        ([{"id": "a", "parent": "a"}], [], 3, "loop of parents"),
        ([{"id": "a", "parent": ["b"]}], [], 3, "must be an id"),
        ([{"id": "a"}], [{"from": "a"}], 6, "no ends"),
        ([{"id": "a"}], [{"id": "e", "from": "a", "to": "a"}] * 2, 7, "repeated"),
    ],
)
def test_a_document_that_is_no_graph_does_not_stop_the_others(nodes, edges, line, cause):
    bad = serialize_graph({"nodes": nodes, "edges": edges})
    report = check_files({"a.graph.json": bad, "b.graph.json": graph("x")})
    assert codes(report) == ["GRAPH_INVALID", "UML020_ISOLATED_NODE"]
    assert report["findings"][0]["line"] == line
    assert cause in report["findings"][0]["message"]
