"""`maxChain`."""

from support import codes


def test_max_chain_counts_edges_of_that_kind(calls):
    assert codes(calls("bc", "cd", maxChain=2)) == []
    (finding,) = calls("ab", "bc", "cd", "ad", maxChain=2)["findings"]
    assert finding["evidence"]["chain"] == list("abcd")
    assert codes(calls("bc", "cb", maxChain=5)) == ["CHAIN_TOO_LONG", "UML022_CYCLE"]
