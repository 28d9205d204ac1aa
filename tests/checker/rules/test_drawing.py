import json
import random
from itertools import pairwise, permutations

import pytest

from archline import serialize_graph
from archline.checker.model.tangles import find_tangles
from support import check_files, codes, findings, graph, judged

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


def test_cycle_evidence():
    (line, evidence), (_, loop) = located(check("a>b", "b>c", "c>a", "c>b", "d>d"), "UML022")
    assert (line, evidence["cycle"], evidence["members"]) == (10, ["b", "c", "b"], 3)
    assert evidence["path"] == [
        {"from": "b", "to": "c", "line": 10},
        {"from": "c", "to": "b", "line": 12},
    ]
    assert loop["cycle"] == ["d", "d"]


def test_a_plain_link_is_an_edge_that_closes_no_cycle():
    assert codes(check("a>b", "b>a", directed=False)) == []
    edges = [{"from": "a", "to": "b"}, {"from": "b", "to": "a", "directed": False}]
    assert codes(check("a", "b", edges=edges)) == []


def test_no_nodes():
    assert located(check(), "UML026") == [(2, {"notation": "graph"})]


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
    report = check_files({FILE: bad, "b.graph.json": graph("x")})
    assert codes(report) == ["GRAPH_INVALID", "UML020_ISOLATED_NODE"]
    assert report["findings"][0]["line"] == line
    assert cause in report["findings"][0]["message"]


@pytest.mark.parametrize(
    ("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\n", "utf-16")]
)
@pytest.mark.parametrize("comma", [",", ""])
def test_lines_are_those_of_the_file_as_it_is(newline, encoding, comma):
    lines = [
        "",
        '{"edges": [',
        '  {"to": "b", "from": "a"}' + comma,
        '  {"from": "b",',
        '   "to": "a"}, {"from": "a", "to": "ghost"}],',
        "",
        '"nodes": [{"id": "a", "label": "é ] \\n {"}, {"id": "b"},',
        '  {"id": "lone", "refs": ["gone"]}]}',
    ]
    matrix = {"rules": [{"id": "R", "source": "b", "deny": ["a"]}]}
    report = check_files({FILE: newline.join(lines).encode(encoding), "a.matrix.json": matrix})
    assert [(f["code"][:6], f["line"]) for f in report["findings"]] == [
        ("NOT_CA", 1),
        ("UML022", 3),
        ("UML023", 4),
        ("UML021", 5),
        ("REF_UN", 8),
        ("UML020", 8),
    ]


def test_cycles_agree_with_a_brute_force_search():
    rng = random.Random(1)
    for _ in range(400):
        size = rng.randint(1, 7)
        nodes, shortest_allowed = range(size), rng.randint(1, 3)
        edges = set()
        for _ in range(rng.randint(0, 12)):
            a, b = rng.choice(nodes), rng.choice(nodes)
            if (a != b or shortest_allowed == 1) and ((b, a) not in edges or shortest_allowed < 3):
                edges.add((a, b))
        cycles = [
            [*walk, walk[0]]
            for length in range(1, size + 1)
            for walk in permutations(nodes, length)
            if walk[0] == min(walk) and edges.issuperset(pairwise((*walk, walk[0])))
        ]
        groups = []
        for cycle in map(set, cycles):
            touching = [group for group in groups if group & cycle]
            groups = [group for group in groups if not group & cycle] + [cycle.union(*touching)]
        tangles = find_tangles([[b for a, b in edges if a == node] for node in nodes])
        assert [tangle.members for tangle in tangles] == sorted(map(sorted, groups)), edges
        for tangle in tangles:
            best = min((len(cycle), cycle[0]) for cycle in cycles if cycle[0] in tangle.members)
            assert tangle.cycle in cycles and (len(tangle.cycle), tangle.cycle[0]) == best, edges


@pytest.mark.parametrize(("size", "exact"), [(1000, True), (1001, False)])
def test_the_search_is_exact_up_to_a_thousand_nodes(size, exact):
    ring = [[(node + 1) % size] for node in range(size)]
    ring[504].append(500)
    (tangle,) = find_tangles(ring)
    assert tangle.is_shortest is exact
    assert len(tangle.cycle) == (6 if exact else size + 1)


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
    report = judged({FILE: document, "a.matrix.json": json.dumps(matrix)})
    expected = {"ring": ["UML022_CYCLE"], "ring of parents": ["GRAPH_INVALID"]}.get(shape, [])
    assert [finding.code.name for finding in report.findings] == expected
    assert all(len(finding.message) < 200 for finding in report.findings)
