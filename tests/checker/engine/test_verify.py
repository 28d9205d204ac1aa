import json

import pytest

from archline import InvalidInput, verify
from support import CASES, codes, covers, graph


@pytest.mark.parametrize("case", sorted((CASES / "verify").glob("*.json")), ids=lambda p: p.stem)
def test_case(case):
    spec = json.loads(case.read_bytes())
    report, expected = verify(spec["request"]), spec["expect"]
    left = list(report["findings"])
    for wanted in expected.pop("findings"):
        matches = [finding for finding in left if covers(finding, wanted)]
        assert matches, (wanted, left)
        left.remove(matches[0])
    assert left == []
    assert covers(report, expected), report


def test_form_and_refs_are_not_judged_and_the_graph_is_returned():
    text = '{"nodes":[{"id":1,"refs":"gone"},\n{"id":"b"}],\n"links":[{"source":1,"target":"b"}]}'
    report = verify({"diagram": text})
    assert report["verdict"] == "pass"
    assert report["graph"] == {
        "nodes": [{"id": "1", "refs": ["gone"], "line": 1}, {"id": "b", "line": 2}],
        "edges": [{"from": "1", "to": "b", "line": 3}],
    }


@pytest.mark.parametrize("text", ["", "{", "[]", '{"nodes":[{"id":"\ud800"}]}'], ids=ascii)
def test_broken_text_is_a_finding(text):
    assert codes(verify({"diagram": text, "notation": "graph"})) == ["GRAPH_INVALID"]


@pytest.mark.parametrize("matrix", [[], "deny", {1: 2}, {"rules": [{"id": "R", None: 1}]}])
def test_a_matrix_of_the_wrong_shape_is_a_finding(matrix):
    assert codes(verify({"diagram": graph("a>b").decode(), "matrix": matrix})) == ["MATRIX_INVALID"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([], "must be an object"),
        ({"diagram": {"nodes": []}}, "text"),
        ({"diagram": "", "matrx": {}}, 'did you mean "matrix"'),
        (
            {"diagram": "", "notation": "visio"},
            'notation must be "auto", "graph", "plantuml" or "mermaid", not "visio"',
        ),
    ],
)
def test_a_request_of_the_wrong_shape_is_refused(given, cause):
    with pytest.raises(InvalidInput, match=cause):
        verify(given)
