import pytest

from support import check_files, codes, graph

PARENT = {"top.graph.json": graph("a>b", "b>c")}


def child(body, parent="../top.graph.json"):
    return {"d/low.mmd": f"flowchart LR\n%% archline: parent={parent}\n{body}\n"}


@pytest.mark.parametrize(
    "body",
    [
        "a --> b",
        "a --> x --> y --> b",
        "b --- a",
        "subgraph a\nx\nend\nsubgraph b\ny\nend\nx --> y",
    ],
)
def test_refinements(body):
    report = check_files(PARENT | child(body))
    assert (codes(report), len(report["pairs"])) == ([], 1)


def test_an_unexpanded_edge_stands_at_the_childs_start_node():
    report = check_files(PARENT | child("x --> b\nx --> a"))
    (finding,) = report["findings"]
    assert (finding["file"], finding["line"]) == ("d/low.mmd", 4)
    assert finding["evidence"] == {
        "kind": "unexpanded-edge",
        "parent": "top.graph.json",
        "edges": [{"from": "a", "to": "b", "line": 8}],
    }
    assert report["pairs"][0]["missingEdges"] == finding["evidence"]["edges"]


def test_a_reversed_edge_is_both_kinds():
    kinds = [f["evidence"]["kind"] for f in check_files(PARENT | child("b --> a"))["findings"]]
    assert sorted(kinds) == ["invented-edge", "unexpanded-edge"]


@pytest.mark.parametrize(
    ("parent", "words"),
    [("../../out.puml", "not there"), ("two.puml", "d/two.puml#1"), ("two.puml#2", None)],
)
def test_naming_the_parent(parent, words):
    two = "@startuml\ncomponent a\ncomponent b\na --> b\n@enduml\n" * 2
    found = check_files({"d/two.puml": two} | child("a --> b", parent))["findings"]
    assert [(f["code"], f["line"]) for f in found] == [("UML028_UNKNOWN_PARENT", 2)] * bool(words)
    assert all(words in finding["message"] for finding in found)


def test_one_finding_for_each_loop():
    parents = {"a": "b", "b": "c", "c": "b", "d": "d"}
    files = {
        f"{n}.graph.json": graph("x>y", archline={"parent": f"{p}.graph.json"})
        for n, p in parents.items()
    }
    cycles = [f["evidence"]["cycle"] for f in check_files(files)["findings"]]
    assert [[name[0] for name in cycle] for cycle in cycles] == [["b", "c", "b"], ["d", "d"]]
