"""Entries of a matrix that match nothing."""

from support import check_files, codes, graph


def test_a_pattern_is_unmatched_only_if_no_governed_diagram_has_it():
    matrix = """{ // comments and trailing commas are fine
      "layers": [{"name": "top", "members": ["a", "gone"]}],
      "rules": [{"id": "R", "source": "a", "deny": ["y",
         "z"]},
        {"id": "S"},],
    }"""
    files = {"a.graph.json": graph("a>b"), "d/x.graph.json": graph("x>y")}
    report = check_files(files | {"architecture.matrix.json": matrix})
    assert set(codes(report)) == {"RULE_UNMATCHED"}
    assert [(f["line"], f["evidence"]) for f in report["findings"]] == [
        (2, {"layer": "top", "pattern": "gone"}),
        (4, {"rule": "R", "pattern": "z"}),
        (5, {"rule": "S", "pattern": None}),
    ]


def test_a_limit_on_a_kind_that_no_edge_has(calls):
    assert codes(calls("ab", maxChain=1, edgeKind="cal")) == ["RULE_UNMATCHED"]
