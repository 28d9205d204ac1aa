import pytest

from archline.canonical.base.errors import ArchlineError
from archline.checker.pictures.layout.tidying import tidy_document
from archline.checker.pictures.limits import MAX_EDGES, MAX_NODES, require_drawable
from pictures import diagram_of, drawn


def with_nodes(count):
    return {"nodes": [{"id": f"n{n}"} for n in range(count)]}


def with_edges(count):
    return with_nodes(2) | {"edges": [{"from": "n0", "to": "n1"}] * count}


def nested(depth):
    members = [{"id": f"n{n + 1}", "parent": f"n{n}"} for n in range(depth)]
    return {"nodes": [{"id": "n0"}, *members]}


@pytest.mark.parametrize(
    ("document_of_size", "limit", "words"),
    [
        (with_nodes, MAX_NODES, "20,001 nodes are more than a picture's limit of 20,000"),
        (with_edges, MAX_EDGES, "100,001 edges are more than a picture's limit of 100,000"),
        (nested, 200, '"n201" lies in more containers than a picture\'s limit of 200'),
    ],
)
def test_a_diagram_past_a_limit_is_neither_drawn_nor_tidied(document_of_size, limit, words):
    require_drawable(diagram_of(document_of_size(limit)).graph)
    document = document_of_size(limit + 1)
    with pytest.raises(ArchlineError, match=f"^a.graph.json.*{words}"):
        drawn(document)
    with pytest.raises(ArchlineError, match=words):
        tidy_document(document)


def test_the_deepest_nesting_is_drawn():
    drawing = drawn(nested(200))
    assert drawing.boxes["n0"].holds(drawing.boxes["n200"].centre)


def test_tidy_puts_no_node_where_a_picture_would_not_draw_it():
    document = {
        "nodes": [{"id": "a", "w": 10**7, "h": 10**7}, {"id": "b"}],
        "edges": [{"from": "a", "to": "b"}],
    }
    with pytest.raises(ArchlineError, match='"b" would lie past the limit of 10,000,000'):
        tidy_document(document)
    assert document["nodes"] == [{"id": "a", "w": 10**7, "h": 10**7}, {"id": "b"}]
