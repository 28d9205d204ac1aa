"""Which matrix governs a diagram."""

import pytest

from support import check_files, findings, graph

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
def test_a_named_matrix_that_is_missing_has_no_fallback(check_matrix, path):
    (finding,) = check_matrix({"default": "deny"}, "a>b", archline={"matrix": path})["findings"]
    assert (finding["code"], finding["line"]) == ("MATRIX_INVALID", 3)
