import pytest

from archline import parse_graph
from archline.canonical.graph.renames import node_renames
from support import graph


def node(id_, **fields):
    return {"id": id_, **fields}


def panel(*members):
    return [{"id": "p", "members": list(members)}]


SURE = {
    "the same edges": (graph("a>b", "b>c"), graph("a>z", "z>c")),
    "the same members": (graph("b", node("m", parent="b")), graph("z", node("m", parent="z"))),
    "the same panel": (graph("b", panels=panel("b")), graph("z", panels=panel("z"))),
    "its own position": (graph(node("b", x=3)), graph(node("z", x=3))),
    "dragged too": (graph("a>b", node("b", x=1)), graph("a>z", node("z", x=2))),
    "the same label": (graph("a>b", node("b", label="B")), graph("a", node("z", label="B", x=1))),
    "the same refs": (graph(node("b", refs=["s"])), graph(node("z", refs=["s"], label="Z"))),
    "edited in place": (graph(node("b", kind="db"), "c"), graph(node("z", kind="db"), "c")),
    "with one more edge": (graph("a>b", "c"), graph("a>z", "z>c")),
}
LIKELY = {
    "relabelled": (graph("a>b", node("b", label="B")), graph("a>z", node("z", label="Z"))),
    "bare, and in its place": (graph("a", "b", "c"), graph("a", "z", "c")),
    "of the same kind": (graph(node("b", kind="db")), graph(node("z", kind="db"))),
}
POSSIBLE = {
    "split in two": (graph("a>b"), graph("a>y", "a>z")),
    "relabelled and rewired": (graph("a>b", "b>c"), graph("a>z", "c", node("z", label="Z"))),
    "its id reused": (graph(node("b", label="B")), graph(node("z", label="B"), "b")),
    "swapped": (
        graph(node("b", label="B"), node("z", label="Z")),
        graph(node("z", label="B"), node("b", label="Z")),
    ),
}
NONE = {
    "elsewhere": (graph("a>b", "c"), graph("a", "c>z")),
    "bare, and in another place": (graph("b", "a"), graph("a", "z")),
    "copied": (graph("a>b"), graph("a>b", "a>z")),
    "still in use": (graph("a>b"), graph("a", "z", edges=[{"from": "a", "to": "b"}])),
}


@pytest.mark.parametrize("strength", range(4))
def test_how_sure_a_rename_is(strength):
    for name, texts in [NONE, POSSIBLE, LIKELY, SURE][strength].items():
        renames = node_renames(*map(parse_graph, texts))
        found = [("b", "z") in renames.possible, "b" in renames.likely, "b" in renames.sure]
        assert found == [strength > 0, strength > 1, strength > 2], name


def test_neighbours_that_are_renamed_together():
    before, after = graph("a>b", "b>c", "c>d"), graph("a>x", "x>y", "y>z")
    renames = node_renames(parse_graph(before), parse_graph(after))
    assert renames.sure == {"b": "x", "c": "y", "d": "z"}


def test_twins_are_paired_in_their_order_but_not_surely():
    renames = node_renames(parse_graph(graph("a>b", "a>c")), parse_graph(graph("a>z", "a>y")))
    assert (renames.sure, renames.likely) == ({}, {"b": "z", "c": "y"})
