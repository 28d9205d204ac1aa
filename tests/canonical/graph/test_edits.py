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
