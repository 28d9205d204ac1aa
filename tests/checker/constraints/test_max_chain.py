"""`maxChain`."""

import pytest

from support import codes


def test_max_chain_counts_edges_of_that_kind(calls):
    assert codes(calls("bc", "cd", maxChain=2)) == []
    (finding,) = calls("ab", "bc", "cd", "ad", maxChain=2)["findings"]
    assert finding["evidence"]["chain"] == list("abcd")
    assert codes(calls("bc", "cb", maxChain=5)) == ["CHAIN_TOO_LONG", "UML022_CYCLE"]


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
