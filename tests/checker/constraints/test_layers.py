"""`layers`."""


def test_a_node_is_in_the_first_layer_that_matches_it(check_matrix):
    layers = [{"name": "top", "members": ["xa"]}, {"name": "low", "members": ["x*"]}]
    (finding,) = check_matrix({"layers": layers}, "xb>xa", "xb>xc", "free>xa", "xb>out")["findings"]
    violation = {"from": "xb", "to": "xa", "fromLayer": "low", "toLayer": "top", "line": 10}
    assert (finding["line"], finding["evidence"]) == (10, {"violations": [violation]})
