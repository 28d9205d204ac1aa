import pytest

from support import check_files, findings, graph


def dangling(*parts, **tables):
    report = check_files({"a.graph.json": graph(*parts or ("a>b", "b>c"), **tables)})
    return [each["evidence"]["nodes"][0]["id"] for each in findings(report, "UML021")]


@pytest.mark.parametrize(
    "tables",
    [
        {"panels": [{"id": "p", "members": ["ghost"]}]},
        {"regions": {"eu": {"nodes": ["a", "ghost"]}}},
        {"labels": [{"id": "ghost", "node": "ghost"}]},
        {"panels": [{"id": "ghost", "members": ["ghost"]}]},
        {"notes": [{"nodeId": "ghost"}]},
        {"teams": [{"members": ["a", "ghost"]}]},
        {"teams": [{"members": ["a", "b"]}, {"members": ["ghost"]}]},
        {"pins": [{"node": "a"}, {"node": "ghost"}]},
    ],
)
def test_a_table_that_names_nodes_is_checked(tables):
    assert dangling(**tables) == ["ghost"]


@pytest.mark.parametrize(
    "tables",
    [
        {"teams": [{"members": ["alice", "bob"]}]},
        {"groups": [{"members": ["alice", "bob", "carol", "a"]}]},
        {"runtimes": [{"node": "20.1"}]},
        {"regions": [{"id": "eu", "nodes": 3, "node": None, "members": [7, "", "web*", True]}]},
        {"panels": [{"id": "p", "members": ["q", "a"]}, {"id": "q"}]},
        {"panels": [{"id": "p", "nodes": [{"id": "inner"}]}]},
    ],
)
def test_other_data_is_left_alone(tables):
    assert dangling(**tables) == []


def test_ids_may_be_numbers():
    nodes = [{"id": 1}, {"id": 2}]
    assert dangling(*nodes, panels=[{"members": [1, "2", 9]}]) == ["9"]
    assert dangling(*nodes, teams=[{"members": [1, 500, 501]}]) == []


def test_one_finding_stands_at_the_first_entry_and_suggests_the_node():
    panels = [{"id": "p"}, {"id": "q", "members": ["ordres"]}, {"id": "r", "node": "ordres"}]
    [finding] = check_files({"a.graph.json": graph("web>orders", panels=panels)})["findings"]
    assert finding["line"] == 4
    assert finding["message"] == 'ordres is not declared; did you mean "orders"?'


def test_a_node_that_the_change_removes_shows_what_the_table_means(judge_change):
    pins = [{"node": "fax"}]
    before = {"a.graph.json": graph("a>b", "a>fax", pins=pins)}
    [finding] = judge_change(before, {"a.graph.json": graph("a>b", pins=pins)}).findings
    assert finding.message == "fax is not declared"


def test_another_entry_that_names_a_known_ghost_is_new(judge_change):
    panels = [{"id": "p", "node": "ghost"}, {"id": "q", "node": "ghost"}]
    before = {"a.graph.json": graph("a>b", panels=panels[:1])}
    after = {"a.graph.json": graph("a>b", panels=panels)}
    [finding] = judge_change(before, after, gate_base="base").added
    assert finding.place.line == 4
