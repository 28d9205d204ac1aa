"""`layers`."""

import pytest


def test_a_node_is_in_the_first_layer_that_matches_it(check_matrix):
    layers = [{"name": "top", "members": ["xa"]}, {"name": "low", "members": ["x*"]}]
    (finding,) = check_matrix({"layers": layers}, "xb>xa", "xb>xc", "free>xa", "xb>out")["findings"]
    violation = {"from": "xb", "to": "xa", "fromLayer": "low", "toLayer": "top", "line": 10}
    assert (finding["line"], finding["evidence"]) == (10, {"violations": [violation]})


def layers(*members):
    """A matrix with one layer for each node, from the top."""
    return {"layers": [{"name": name, "members": [name]} for name in members]}


@pytest.mark.parametrize(
    ("new", "messages"),
    [
        (layers("db", "web"), ["this change lets db depend on web, which a.matrix.json forbade"]),
        (layers("web"), ["this change lets db depend on web, which a.matrix.json forbade"]),
        (layers("web", "core", "db"), []),
        ({"rules": [{"id": "R", "source": "db", "deny": ["web"]}]}, []),
    ],
)
def test_weaker_than(loosening, new, messages):
    assert loosening(layers("web", "db"), new) == messages
