import itertools
import re

import pytest

from archline import parse_graph, serialize_graph
from archline.canonical.merge.graphs import merge_graphs
from archline.canonical.merge.lines import merge_by_lines
from support import HUNK, graph


def keep(text, choices):
    choices = iter(choices)
    return HUNK.sub(lambda hunk: hunk[1 + next(choices)], text)


def merge(*texts):
    return merge_graphs(*map(parse_graph, texts))


def node(**fields):
    return graph({"id": "a", **fields})


def raw(fields):
    return '{"nodes":[{"id":"a",' + fields + "}]}"


def parallel(*edges):
    return graph("a", "b", edges=[{"from": "a", "to": "b", **edge} for edge in edges])


def inside(**parents):
    return graph("a", "b", "c", *({"id": id_, "parent": p} for id_, p in parents.items()))


def placed(names, *ends):
    links = [{"source": start, "target": end} for start, end in ends]
    return serialize_graph({"nodes": [{"name": name} for name in names], "links": links})


R, W = {"label": "reads"}, {"label": "writes"}
CLEAN = {
    "appended": (graph("a"), graph("a", "b"), graph("a", "c"), graph("a", "b", "c")),
    "two fields": (node(), node(x=1), node(y=2), node(x=1, y=2)),
    "refs": (
        node(refs=["p", "q"]),
        node(refs=["q", "r"]),
        node(refs=["p", "q", "s"]),
        node(refs=["q", "r", "s"]),
    ),
    "reordered": (graph(*"abc"), graph(*"axbc"), graph(*"cba"), graph(*"cbax")),
    "respelt": (raw('"x":1,"y":1'), raw('"x":1,"y":2'), raw('"x":1.0,"y":1'), raw('"x":1.0,"y":2')),
    "respelt within": (raw('"p":[1,1]'), raw('"p":[1,2]'), raw('"p":[1.0,1]'), raw('"p":[1.0,2]')),
    "respelt and changed": (raw('"x":1'), raw('"x":1.0'), raw('"x":2'), raw('"x":2')),
    "respelt and deleted": (raw('"x":1'), raw('"x":1.0'), '{"nodes":[]}', '{"nodes":[]}'),
    "parallel": (parallel(R, W), parallel(W), parallel(R, W | {"x": 1}), parallel(W | {"x": 1})),
    "new parallel": (parallel(), parallel(R), parallel(W), parallel(R, W)),
    "relabelled": (parallel(R), parallel(W), parallel(R | {"x": 1}), parallel(W | {"x": 1})),
    "lanes": (
        graph(lanes=["a"]),
        graph(lanes=["a", "b"]),
        graph(lanes=["c"]),
        graph(lanes=["b", "c"]),
    ),
    "renamed list": (
        graph("a>b").replace(b"edges", b"links"),
        graph("a>b"),
        graph("a>b", "b>a").replace(b"edges", b"links"),
        graph("a>b", "b>a"),
    ),
    "positions": (
        placed("ab"),
        placed("ab", (0, 1)),
        placed("ab", (1, 0)),
        placed("ab", (0, 1), (1, 0)),
    ),
}


@pytest.mark.parametrize("case", CLEAN)
def test_clean(case):
    *versions, expected = CLEAN[case]
    merged = merge(*versions)
    assert merged.conflicts == []
    assert merged.text() == serialize_graph(parse_graph(expected))


CONFLICTS = {
    "field": (node(x=0), node(x=1), node(x=2), {"node a"}),
    "edited and deleted": (graph(*"ba"), graph("b"), graph("b", {"id": "a", "x": 1}), {"node a"}),
    "added twice": (graph(), node(x=1), node(y=1), {"node a"}),
    "edge to deleted": (graph(*"ab"), graph("a"), graph("a>b"), {"node b", "edge a -> b"}),
    "parent deleted": (inside(), graph(*"ab"), inside(a="c"), {"node a", "node c"}),
    "grandparent": (
        inside(b="c"),
        graph("a"),
        inside(a="b", b="c"),
        {"node a", "node b", "node c"},
    ),
    "loop": (inside(b="c"), inside(a="b", b="c"), inside(b="c", c="a"), {"node a", "node c"}),
    "title": (graph(title="a"), graph(title="b"), graph(), {"title"}),
    "table": (*(graph(kinds={"k": {"x": n}, "z": 0}) for n in range(3)), {"kinds.k"}),
    "plain list": (*(graph(box=[0, n]) for n in range(3)), {"box"}),
    "positions": (
        placed("abc"),
        placed("ac"),
        placed("abc", (0, 1)),
        {"node 1", "node 2", "edge 0 -> 1"},
    ),
}


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize("case", CONFLICTS)
def test_conflict(case, swapped):
    base, *sides, expected = CONFLICTS[case]
    sides = sides[::-1] if swapped else sides
    merged = merge(base, *sides)
    assert {str(conflict.key) for conflict in merged.conflicts} == expected
    text = merged.text()
    assert len(HUNK.findall(text)) == len(expected)
    for way in (0, 1):
        assert serialize_graph(parse_graph(keep(text, itertools.repeat(way)))) == sides[way]
    for choices in itertools.product((0, 1), repeat=len(expected)):
        assert "nodes" in parse_graph(keep(text, choices))


def test_a_conflict_keeps_the_clean_fields_of_its_record():
    text = merge(node(x=0), node(x=1, p=1), node(x=2, q=1)).text()
    assert keep(text, [1]) == node(x=2, p=1, q=1)


@pytest.mark.parametrize("ports", [({"port": 1}, {"port": 2}), ({}, {}), ({"kind": "k"},) * 2])
@pytest.mark.parametrize("noted", [False, True])
def test_an_edit_never_lands_on_the_wrong_parallel_edge(ports, noted):
    read, write = R | ports[0], W | ports[1]
    relabelled = parallel(write | {"label": "stores"})
    other = parallel(read | {"note": "readonly"}, write) if noted else parallel(read)
    for sides in ((relabelled, other), (other, relabelled)):
        merged = merge(parallel(read, write), *sides)
        assert merged.conflicts
        ours = keep(merged.text(), itertools.repeat(0))
        assert not re.search(rb"stores.*readonly|readonly.*stores", ours)


def test_parallel_edges_pair_by_the_fields_that_they_share():
    read, write, label = R | {"port": 1}, W | {"port": 2}, {"label": "stores"}
    merged = merge(parallel(read, write), parallel(write | label), parallel(read, write | {"x": 1}))
    assert merged.text() == parallel(write | label | {"x": 1})


@pytest.mark.parametrize("count", [2, 300])
def test_a_guess_conflicts_only_if_the_other_side_touched_those_edges(count):
    old, new = ([{"label": f"{word}{n}"} for n in range(count)] for word in ("old", "new"))
    assert merge(parallel(*old), parallel(*new), parallel(*old, W)).text() == parallel(*new, W)
    assert merge(parallel(*old), parallel(*new), parallel(old[0] | {"x": 1}, *old[1:])).conflicts


@pytest.mark.parametrize("spelling", ["parent", "parentId", "parentNode"])
def test_every_spelling_of_parent_is_kept_sound(spelling):
    def nested(**parents):
        return inside(**parents).replace(b'"parent"', f'"{spelling}"'.encode())

    for versions in (
        (nested(), graph(*"ab"), nested(a="c")),
        (nested(b="c"), nested(a="b", b="c"), nested(b="c", c="a")),
    ):
        assert {str(c.key) for c in merge(*versions).conflicts} == {"node a", "node c"}
        assert merge_by_lines(*versions) is None
