"""`maxIncoming`."""

import pytest

from support import codes, findings


def test_max_incoming_counts_nodes(calls):
    assert codes(calls("ac", "ac", "bd", maxIncoming=1)) == []
    assert calls("ac", "bc", maxIncoming=1)["findings"][0]["evidence"]["sources"] == ["a", "b"]


def test_the_finding_stands_at_the_first_edge_too_many(calls):
    [finding] = findings(calls("ae", "be", "ce", "de", maxIncoming=2), "TOO_MANY_SOURCES")
    assert finding["message"].startswith("e has call edges from a, b, c")
    lines = {edge["from"]: edge["line"] for edge in finding["evidence"]["path"]}
    assert finding["line"] == lines["c"]


LIMIT = {"id": "L", "edgeKind": "call", "maxIncoming": 2}


@pytest.mark.parametrize(
    ("new", "messages"),
    [
        ([LIMIT | {"maxIncoming": 3}], ["this change weakens limit L"]),
        ([LIMIT | {"edgeKind": "event"}], ["this change weakens limit L"]),
        ([{"id": "L", "edgeKind": "call", "maxChain": 2}], ["this change weakens limit L"]),
        ([], ["this change weakens limit L"]),
        ([LIMIT | {"maxIncoming": 1}], []),
        ([LIMIT | {"maxIncoming": 3}, LIMIT | {"id": "another"}], []),
    ],
)
def test_weaker_than(loosening, new, messages):
    assert loosening({"limits": [LIMIT]}, {"limits": new}) == messages
