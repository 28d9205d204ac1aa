from archline import parse_graph
from archline.canonical.graph.changes import changes
from archline.canonical.graph.equality import ABSENT
from support import graph


def test_changes_name_records_and_fields():
    old, new = graph("a>b", title="T"), graph("b", {"id": "a", "x": 1}, kinds={"db": {}})
    found = {str(c.key): c for c in changes(parse_graph(old), parse_graph(new))}
    assert set(found) == {"title", "kinds.db", "node a", "edge a -> b"}
    assert found["node a"].fields() == [("x", ABSENT, 1)]
    assert found["title"].fields() == [("", "T", ABSENT)]
