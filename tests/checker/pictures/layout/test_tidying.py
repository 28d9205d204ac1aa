import pytest
from layouts import document, positions, tidied

from archline.canonical.base.errors import InvalidInput
from archline.canonical.format.reader import parse_graph
from archline.canonical.format.serialize import serialize_graph
from archline.checker.pictures.layout.tidying import tidy_document, unplaced_ids


def test_only_leaves_with_a_record_get_a_position():
    frame = {"id": "box", "x": "anything", "y": 3}
    graph = document(frame, {"id": "a", "parent": "box"}, {"id": "empty", "container": True})
    graph["edges"].append({"from": "a", "to": "nobody"})
    assert unplaced_ids(graph) == tidy_document(graph) == ["a", "empty"]
    assert graph["nodes"][0] == frame and len(graph["nodes"]) == 3


@pytest.mark.parametrize("afresh", [False, True])
def test_a_pin_keeps_its_spelling(afresh):
    pin = b'{"id":"a","pinned":true,"x":1.50E1,"y":-0}'
    far = b'{"id":"far","pinned":true,"x":1e99,"y":7}'
    graph = parse_graph(b'{"nodes":[%s,%s,{"id":"b"}],"edges":[]}' % (pin, far))
    assert tidy_document(graph, afresh=afresh) == ["b"]
    assert pin in serialize_graph(graph) and far in serialize_graph(graph)


def test_a_pinned_container_pins_its_members():
    member = {"id": "a", "parent": "box", "x": 333, "y": 777}
    graph = document("b>a", member, {"id": "box", "pinned": True})
    assert tidy_document(graph, afresh=True) == ["b"]


def test_a_number_that_is_already_right_keeps_its_spelling():
    x, y = positions(tidied(document("a")))["a"]
    graph = parse_graph(f'{{"nodes":[{{"id":"a","x":{x}.0,"y":{y}.2}}],"edges":[]}}')
    assert tidy_document(graph) == []
    assert tidy_document(graph, afresh=True) == ["a"]
    assert f'"x":{x}.0,"y":{y}}}'.encode() in serialize_graph(graph)


@pytest.mark.parametrize("fields", [{"x": 5}, {"x": None, "y": None}])
def test_half_a_position_is_none(fields):
    assert tidy_document(document({"id": "a", **fields})) == ["a"]


def test_what_is_remembered_is_stored():
    graph = document("a>b")
    tidy_document(graph, remembered={"a": (500, 0), "b": (0, 500)})
    assert positions(graph) == {"a": (500, 0), "b": (0, 500)}


@pytest.mark.parametrize("value", ["10", True, [1], {}])
def test_a_position_that_is_no_number_is_refused(value):
    graph = document("a", {"id": "b", "y": value})
    before = serialize_graph(graph)
    with pytest.raises(InvalidInput, match=r'"y" of "b" is .*, which is not a number') as caught:
        tidy_document(graph, afresh=True)
    assert caught.value.path == ("nodes", 1) and serialize_graph(graph) == before


def test_nodes_without_ids():
    graph = {"nodes": [{}, {}], "edges": [{"from": 0, "to": 1}]}
    assert tidy_document(graph) == ["0", "1"]
    with pytest.raises(InvalidInput, match='"web" is not an object'):
        tidy_document({"nodes": ["web"], "edges": []})
