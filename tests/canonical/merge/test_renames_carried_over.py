import copy
import random

import pytest

from archline import parse_graph, serialize_graph
from archline.canonical.graph.document import end_texts
from archline.canonical.graph.edits import Editor, EditRefused
from archline.canonical.graph.references import node_references
from archline.canonical.graph.traits import ids_in, nodes_with_ids
from archline.canonical.merge.graphs import merge_graphs
from archline.canonical.merge.lines import merge_by_lines
from support import HUNK, graph

G = "a.graph.json"


def random_edit(rng, document):
    editor = Editor(document)
    one, other = (str(rng.choice(document["nodes"])["id"]) for _ in range(2))
    ends = end_texts(rng.choice(document["edges"] or [None]))
    match rng.randrange(9):
        case 0:
            editor.add_node(str(rng.randrange(100, 999)), {"label": f"New {rng.random()}"})
        case 1 if len(document["nodes"]) > 3:
            editor.remove_node(one, cascade=True)
        case 2 | 3:
            editor.add_edge(one, other, {"label": str(rng.random())})
        case 4 if ends:
            editor.remove_edge(*ends, {})
        case 5 if ends:
            editor.set_edge(*ends, {}, {"weight": rng.randrange(9)})
        case 6:
            editor.set_node(one, rng.choice([{"x": rng.randrange(9)}, {"parent": other}]))
        case 7:
            document["panels"][0]["members"].append(one)
        case 8:
            document["notes"].append({"node": one, "text": "n"})


def edited(rng, document, count):
    for _ in range(count):
        attempt = copy.deepcopy(document)
        try:
            random_edit(rng, attempt)
        except EditRefused:
            continue
        document = attempt
    return parse_graph(serialize_graph(document))


def renamed(document, old, new):
    document = copy.deepcopy(document)
    if any(str(node["id"]) == old for node in document["nodes"]):
        Editor(document).rename_node(old, new)
    return document


def is_tied(document, name):
    if any(str(node["id"]) == name and "parent" in node for node in document["nodes"]):
        return True
    return any(name in ids_in(record[key]) for _, _, record, key in node_references(document))


@pytest.mark.parametrize("has_labels", [True, False])
def test_merging_a_rename_with_edits_is_making_the_edits_and_then_the_rename(has_labels):
    for seed in range(300):
        rng = random.Random(seed)
        nodes = [{"id": id_} for id_ in rng.choice(["abcde", range(5)])]
        if has_labels:
            nodes = [node | {"label": f"Node {node['id']}"} for node in nodes]
        base = {"nodes": nodes, "edges": [], "panels": [{"id": "p", "members": []}], "notes": []}
        if seed % 3 == 0:
            base["archline"] = {"order": "sorted"}
        base = edited(rng, base, 12)
        side = edited(rng, base, 5)
        old = str(rng.choice(base["nodes"])["id"])
        versions = [base, renamed(base, old, "77"), side]
        texts = list(map(serialize_graph, versions))
        expected = serialize_graph(renamed(side, old, "77"))
        for order in ((0, 1, 2), (0, 2, 1)):
            merged = merge_graphs(*(versions[each] for each in order))
            assert merge_by_lines(*(texts[each] for each in order)) in (None, expected)
            if merged.conflicts:  # only a node with no label leaves room for doubt
                assert not has_labels, seed
                assert not is_tied(base, old) or old not in nodes_with_ids(side), seed
            else:
                assert merged.text() == expected, seed
        assert list(map(serialize_graph, versions)) == texts


def merged_both_ways(base, ours, theirs):
    documents = list(map(parse_graph, (base, ours, theirs)))
    return merge_graphs(*documents), merge_graphs(documents[0], documents[2], documents[1])


def b(id_="b", **fields):
    return {"id": id_, "label": "B", **fields}


BASE = graph("a>b", "b>c", b())
BEE = graph("a>bee", "bee>c", b("bee"))
REPLACED = graph("a>z", "z>c", {"id": "z", "label": "Z"})
CLEAN = {
    "the same rename": (
        BEE,
        graph("a>bee", b("bee", x=1), "c"),
        graph("a>bee", b("bee", x=1), "c"),
    ),
    "a deletion": (BEE, graph("a", "c"), graph("a", "c")),
    "a rename of the neighbour": (
        BEE,
        graph("a>b", "b>sea", b()),
        graph("a>bee", "bee>sea", b("bee")),
    ),
    "a replacement, and an edit elsewhere": (
        REPLACED,
        graph("a>b", "b>c", b(), {"id": "a", "x": 1}),
        graph("a>z", "z>c", {"id": "z", "label": "Z"}, {"id": "a", "x": 1}),
    ),
}
CONFLICTS = {
    "renamed in two ways": (BEE, graph("a>z", "z>c", b("z")), "seemingly"),
    "onto an added id": (BEE, graph("a>b", "b>c", b(), "bee"), "added a node bee"),
    "onto an added twin": (BEE, graph("a>b", "b>c", b(), b("bee")), "added a node bee"),
    "two nodes onto one id": (BEE, graph("a>b", "b>bee", b()), "added a node bee"),
    "in doubt, and dragged": (REPLACED, graph("a>b", "b>c", b(x=1)), "may have renamed"),
    "in doubt, and deleted": (REPLACED, graph("a", "c"), "may have renamed"),
    "in doubt, and an edge deleted": (REPLACED, graph("a>b", b(), "c"), "may have renamed"),
    "in doubt, and renamed": (REPLACED, BEE, "renamed"),
    "its id reused": (graph("a>z", "z>c", b("z"), "b"), graph("a>b", "b>c", b(x=1)), "may have"),
    "edited too, and deleted": (graph("a>z", "z>c", b("z", x=1)), graph("a", "c"), "deleted"),
}


@pytest.mark.parametrize(("ours", "theirs", "expected"), CLEAN.values(), ids=CLEAN)
def test_clean(ours, theirs, expected):
    for merged in merged_both_ways(BASE, ours, theirs):
        assert merged.text() == expected


def records_of(document):
    return sorted(map(str, document["nodes"] + document["edges"]))


@pytest.mark.parametrize(("ours", "theirs", "words"), CONFLICTS.values(), ids=CONFLICTS)
def test_conflicts_and_either_half_is_sound(ours, theirs, words):
    assert merge_by_lines(BASE, ours, theirs) is None
    for merged in merged_both_ways(BASE, ours, theirs):
        assert any(words in conflict.cause for conflict in merged.conflicts)
        for half in (rb"\1", rb"\2"):
            kept = parse_graph(HUNK.sub(half, merged.text()))
            ids = {node["id"] for node in kept["nodes"]}
            assert all(ids.issuperset(end_texts(edge)) for edge in kept["edges"])


def test_an_id_that_the_other_side_gave_to_another_node_is_not_renamed():
    base = graph("a>b", b(), {"id": "c", "label": "C"})
    ours = graph("a>bee", b("bee"), {"id": "c", "label": "C"})
    for merged in merged_both_ways(base, ours, graph("a", {"id": "b", "label": "C"})):
        assert any("reused its id" in conflict.cause for conflict in merged.conflicts)


def test_a_new_node_is_not_deleted_with_the_one_whose_place_it_took():
    base = graph("web>api", "api>mysql")
    ours = graph("web>api", "api>mailer")
    for merged in merged_both_ways(base, ours, graph("web>api")):
        assert "may have renamed mysql to mailer" in merged.conflicts[0].cause
        assert b'{"id":"mailer"}' in merged.text()


def test_an_edit_does_not_land_on_the_node_that_took_over_an_id():
    base = graph("a>b", "b>c", {"id": "b", "x": 0})
    ours = graph("a>bee", "bee>c", "c>b", {"id": "bee", "x": 0}, {"id": "b", "x": 100})
    theirs = graph("a>b", "b>c", {"id": "b", "x": 0, "label": "Old"})
    assert merge_by_lines(base, ours, theirs) is None
    for merged in merged_both_ways(base, ours, theirs):
        assert "may have renamed b to bee" in merged.conflicts[0].cause


def test_each_half_of_two_renames_is_that_sides_graph():
    theirs = graph("a>z", "z>c", b("z"))
    merged, _ = merged_both_ways(BASE, BEE, theirs)
    for half, side in ((rb"\1", BEE), (rb"\2", theirs)):
        kept = parse_graph(HUNK.sub(half, merged.text()))
        assert records_of(kept) == records_of(parse_graph(side))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([{"id": "p", "members": ["a"]}], [{"id": "p", "members": ["a", "b"]}]),
        ([], [{"node": "b"}]),
        ({}, {"p": {"nodeId": "b"}}),
    ],
)
def test_a_table_that_names_a_deleted_node_conflicts(before, after):
    versions = graph("a", "b", t=before), graph("a", t=before), graph("a", "b", t=after)
    assert merge_by_lines(*versions) is None
    for merged in merged_both_ways(*versions):
        assert "needs node b, which one side deleted" in [each.cause for each in merged.conflicts]
        halves = [parse_graph(HUNK.sub(half, merged.text())) for half in (rb"\1", rb"\2")]
        assert {len(half["nodes"]): half.get("t", before) for half in halves} == {
            1: before,
            2: after,
        }


def test_a_table_of_other_things_than_nodes_merges():
    teams = [{"id": "t", "members": ["ann"]}]
    for merged in merged_both_ways(graph("a", "b"), graph("a"), graph("a", "b", teams=teams)):
        assert merged.text() == graph("a", teams=teams)


@pytest.mark.parametrize("command", ["merge", "rebase", "cherry-pick"])
@pytest.mark.parametrize("is_ours", [True, False])
def test_git_carries_edits_over(repo, command, is_ours):
    dragged = graph("a>b", "b>c", b(x=7), {"id": "m", "parent": "b"})
    here, there = (BEE, dragged) if is_ours else (dragged, BEE)
    repo.archline("install")
    repo.commit({G: BASE})
    repo.git("switch", "--create", "side")
    repo.commit({G: there})
    repo.git("switch", "main")
    repo.commit({G: here})
    repo.git(command, "side")
    assert repo.read(G) == dragged.replace(b'"b"', b'"bee"')


def test_a_graph_with_a_findings_key_is_no_baseline(folder):
    def text(*ids):
        return b'{"findings":["x"],"format":1,' + graph(*ids)[1:]

    folder.write({"base": text("a"), "ours": text("a", "m"), "theirs": text("a", "s")})
    done = folder.archline("merge", "base", "ours", "theirs")
    assert (done.returncode, done.output) == (0, "")
    assert folder.read("ours") == graph("a", "m", "s", findings=["x"], format=1)


def test_an_integer_id_that_is_renamed_and_back_is_an_integer_again():
    document = {"nodes": [{"id": 1}, {"id": 2}], "edges": [{"from": 1, "to": 2}]}
    Editor(document).rename_node("2", "two")
    Editor(document).rename_node("two", "2")
    assert document == {"nodes": [{"id": 1}, {"id": 2}], "edges": [{"from": 1, "to": 2}]}
