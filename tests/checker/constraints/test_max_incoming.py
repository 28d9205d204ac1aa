"""`maxIncoming`."""

from support import codes


def test_max_incoming_counts_nodes(calls):
    assert codes(calls("ac", "ac", "bd", maxIncoming=1)) == []
    assert calls("ac", "bc", maxIncoming=1)["findings"][0]["evidence"]["sources"] == ["a", "b"]
