import pytest

from archline import InvalidInput
from archline.canonical.graph.alignment import align


def test_records_that_cannot_be_told_apart_are_refused():
    with pytest.raises(InvalidInput, match="repeated"):
        align({"nodes": [{"id": 1}, {"id": "1"}]})


def parallel(*labels):
    return {"nodes": [], "edges": [{"from": "a", "to": "b", "label": label} for label in labels]}


def test_a_parallel_edge_keeps_its_key_wherever_it_moves():
    ambiguous = []
    _, moved = align(parallel("x", "y"), parallel("z", "y", "x"), ambiguous=ambiguous)
    labels = {str(key): edge["label"] for key, edge in moved.items()}
    assert labels == {"edge a -> b": "x", "edge a -> b #2": "y", "edge a -> b #3": "z"}
    assert ambiguous == []


def test_a_guess_is_reported_with_its_document():
    ambiguous = []
    align(parallel(*"xyz"), parallel(*"xyz"), parallel(*"xpq"), ambiguous=ambiguous)
    [guess] = ambiguous
    assert guess.document == 2
    assert [str(key) for key in guess.keys] == ["edge a -> b #2", "edge a -> b #3"]
