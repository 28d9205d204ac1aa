"""`maxChain`."""

import pytest

from support import codes, graph, judged


def test_max_chain_counts_edges_of_that_kind(calls):
    assert codes(calls("bc", "cd", maxChain=2)) == []
    (finding,) = calls("ab", "bc", "cd", "ad", maxChain=2)["findings"]
    assert finding["evidence"]["chain"] == list("abcd")
    assert codes(calls("bc", "cb", maxChain=5)) == ["CHAIN_TOO_LONG", "UML022_CYCLE"]


def test_a_chain_within_the_limit_is_no_part_of_the_debt():
    pairs = ["ab", "bc", "cd", "xy", "yz"]
    edges = [{"from": source, "to": target, "kind": "call"} for source, target in pairs]
    matrix = {"limits": [{"id": "L", "edgeKind": "call", "maxChain": 2}]}
    report = judged({"a.graph.json": graph(*"abcdxyz", edges=edges), "a.matrix.json": matrix})
    parts = [each.parts for each in report.findings if each.code.name == "CHAIN_TOO_LONG"]
    assert parts == [{"a -> b", "b -> c", "c -> d"}]


LIMIT = {"id": "L", "edgeKind": "call", "maxChain": 2}


@pytest.mark.parametrize(
    ("new", "messages"),
    [
        ([LIMIT | {"maxChain": 3}], ["this change weakens limit L"]),
        ([LIMIT | {"edgeKind": "event"}], ["this change weakens limit L"]),
        ([{"id": "L", "edgeKind": "call", "maxIncoming": 2}], ["this change weakens limit L"]),
        ([], ["this change weakens limit L"]),
        ([LIMIT | {"maxChain": 1}], []),
        ([LIMIT | {"maxChain": 3}, LIMIT | {"id": "another"}], []),
    ],
)
def test_weaker_than(loosening, new, messages):
    assert loosening({"limits": [LIMIT]}, {"limits": new}) == messages
