"""Comparing two matrices by the pairs of nodes that all their constraints permit."""

DRAWN = [
    {"id": "A", "source": "web", "allow": ["core"]},
    {"id": "B", "source": "core", "allow": ["db"]},
]
WEB_TO_MAIL = {"id": "C", "source": "web", "allow": ["mail"]}


def test_a_pair_of_nodes_that_are_treated_alike_is_tried(loosening):
    """web and db are both matched by `*b`, and no edge joins them."""
    old = {"rules": [{"id": "R", "source": "*b", "deny": ["*b"]}]}
    assert loosening(old, {}) == ["this change lets web depend on db, which a.matrix.json forbade"]


def test_allowing_the_edge_of_a_new_node_is_no_loosening(loosening):
    old = {"default": "deny", "rules": DRAWN}
    new = {"default": "deny", "rules": [*DRAWN, WEB_TO_MAIL]}
    assert loosening(old, new, "web>mail") == []


def test_lifting_a_deny_for_a_new_node_is_loosening(loosening):
    old = {"rules": [{"id": "R", "source": "web", "deny": ["m*"]}]}
    assert loosening(old, {}, "web>mail") == [
        "this change lets web depend on mail, which a.matrix.json forbade"
    ]
