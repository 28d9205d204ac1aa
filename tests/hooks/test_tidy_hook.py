"""The `archline-tidy` hook, installed by pre-commit with the extra that it asks for."""

from support import graph

GRAPH = "docs/shop.graph.json"


def test_it_lays_out_what_is_staged_and_says_how_to_go_on(guarded):
    guarded.use("archline-tidy")
    guarded.stage({GRAPH: graph("web>orders", "orders>stock")})
    guarded.write({"draft.graph.json": graph("a>b")})
    output = guarded.refuses(f"Stage it and commit again: git add {GRAPH}")
    assert "placed 3 nodes" in output and "Fontconfig" not in output
    assert guarded.read("draft.graph.json") == graph("a>b")
    guarded.git("add", GRAPH)
    guarded.accepts()
