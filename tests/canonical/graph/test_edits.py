"""Single edits to a graph document."""

import pytest

from archline.canonical.graph.edits import Editor, EditRefused


@pytest.mark.parametrize("name", ["inner", "middle"])
def test_a_node_cannot_take_the_id_of_an_undeclared_container_around_it(name):
    nodes = [{"id": "inner", "parent": "middle"}, {"id": "middle", "parent": "outer"}]
    with pytest.raises(EditRefused, match="would contain itself"):
        Editor({"nodes": nodes}).rename_node(name, "outer")
    assert [node["id"] for node in nodes] == ["inner", "middle"]


@pytest.mark.parametrize("parent", ["a", "b"])
def test_a_parent_that_makes_a_loop_is_refused(parent):
    editor = Editor({"nodes": [{"id": "a"}, {"id": "b", "parent": "a"}]})
    with pytest.raises(EditRefused, match="loop of containers"):
        editor.set_node("a", {"parent": parent})


def test_no_edge_can_be_drawn_to_a_node_that_the_same_editor_removed():
    editor = Editor({"nodes": [{"id": "a"}, {"id": "b"}]})
    editor.remove_node("b")
    with pytest.raises(EditRefused, match='no node "b"'):
        editor.add_edge("a", "b", {})


def test_members_of_removed_nodes_go_to_the_nearest_container_that_stays():
    parents = {"b": "a", "c": "b", "d": "c", "e": "b", "g": "f", "h": "i", "i": "h", "j": "h"}
    nodes = [{"id": "a"}, {"id": "f"}]
    nodes += [{"id": name, "parent": parent} for name, parent in parents.items()]
    document = {
        "nodes": nodes,
        "edges": [{"from": "d", "to": "e"}, {"from": "d", "to": "c"}, {"from": "f", "to": "a"}],
        "regions": [{"nodes": ["b", "d", "f"]}, {"node": "c"}, {"node": "a"}],
    }
    Editor(document).remove_nodes(["b", "c", "f", "h", "i"])
    assert document == {
        "nodes": [
            {"id": "a"},
            {"id": "d", "parent": "a"},
            {"id": "e", "parent": "a"},
            {"id": "g"},
            {"id": "j"},
        ],
        "edges": [{"from": "d", "to": "e"}],
        "regions": [{"nodes": ["d"]}, {}, {"node": "a"}],
    }


def test_nothing_is_removed_if_one_of_the_nodes_is_unknown():
    document = {"nodes": [{"id": "a"}]}
    with pytest.raises(EditRefused, match='no node "b"'):
        Editor(document).remove_nodes(["a", "b"])
    assert document == {"nodes": [{"id": "a"}]}
