"""No depth of a graph is too much for the stack."""

import json

import pytest

from archline import serialize_graph
from support import judged


@pytest.mark.parametrize("shape", ["chain", "ring", "parents", "ring of parents"])
def test_a_hundred_thousand_nodes_deep(shape):
    size = 100_000
    nodes = [{"id": f"n{n}"} for n in range(size)]
    steps = [(n, (n + 1) % size) for n in range(size - ("ring" not in shape))]
    if "parents" in shape:
        for member, parent in steps:
            nodes[member]["parent"] = f"n{parent}"
        steps = [(0, 1)]
    edges = [{"from": f"n{a}", "to": f"n{b}"} for a, b in steps]
    matrix = {"default": "deny", "rules": [{"id": "R", "source": "n*", "allow": ["n*", "n9.*"]}]}
    if "parents" not in shape:
        matrix["rules"][0]["allow"].pop()
    document = serialize_graph({"nodes": nodes, "edges": edges})
    report = judged({"a.graph.json": document, "a.matrix.json": json.dumps(matrix)})
    expected = {"ring": ["UML022_CYCLE"], "ring of parents": ["GRAPH_INVALID"]}.get(shape, [])
    assert [finding.code.name for finding in report.findings] == expected
    assert all(len(finding.message) < 200 for finding in report.findings)
