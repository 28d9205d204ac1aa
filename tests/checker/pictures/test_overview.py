import json
import random
from itertools import combinations

import pytest

from archline.checker.pictures.ordering import dependents_first
from archline.checker.pictures.overview import overview
from archline.checker.pictures.reading import figure_of
from pictures import diagram_of, document_of, drawn, drawn_with_findings
from support import graph

NAMES = "abcdefghij"
EVERY_PAIR = [f"{upper}>{lower}" for upper, lower in combinations(NAMES, 2)]
CHAIN = {f"{NAMES[n]}>{NAMES[n + 1]}" for n in range(len(NAMES) - 1)}


def reached(pairs, start):
    found = {start}
    for _ in pairs:
        found |= {target for source, target in pairs if source in found}
    return found


def test_a_small_graph_shows_every_edge():
    drawing = drawn(document_of("a>b", "b>c", "a>c"))
    assert set(drawing.arrows) == {"a>b", "b>c", "a>c"}
    assert "hidden" not in drawing.footer


def test_a_dense_graph_hides_what_a_path_implies_and_says_so():
    drawing = drawn(document_of(*EVERY_PAIR))
    assert set(drawing.arrows) == CHAIN
    assert "9 arrows for 9 of 45 edges. 36 edges hidden" in drawing.footer
    assert set(drawn(document_of(*EVERY_PAIR), edges="all").arrows) == set(EVERY_PAIR)


def test_edges_are_lifted_to_the_members_of_one_container():
    members = [{"id": name, "parent": "top" if name < "f" else "low"} for name in NAMES]
    drawing = drawn(document_of({"id": "top"}, {"id": "low"}, *members, *EVERY_PAIR))
    assert set(drawing.arrows) == CHAIN - {"e>f"} | {"top>low"}
    assert "9 arrows for 33 of 45 edges" in drawing.footer


def test_an_edge_with_a_finding_is_never_hidden_or_lifted():
    members = [{"id": name, "parent": "top" if name < "f" else "low"} for name in NAMES]
    matrix = {"rules": [{"id": "R1", "source": "a", "deny": ["c", "j"]}]}
    files = {
        "a.graph.json": graph({"id": "top"}, {"id": "low"}, *members, *EVERY_PAIR),
        "a.matrix.json": json.dumps(matrix),
    }
    forbidden = dict.fromkeys(["a>c", "a>j"], "UML023_DISALLOWED_EDGE")
    assert drawn_with_findings(files).marked("data-finding") == forbidden


def test_each_edge_that_closes_a_large_tangle_is_marked():
    drawing = drawn_with_findings({"a.graph.json": graph(*EVERY_PAIR, "j>a", "h>c")})
    marked = drawing.marked("data-finding")
    assert marked["j>a"] == marked["h>c"] == "UML022_CYCLE"
    assert len(marked) <= 4


def test_many_edges_that_point_back_are_counted_apart():
    backwards = [">".join(reversed(edge.split(">"))) for edge in EVERY_PAIR]
    drawing = drawn(document_of(*EVERY_PAIR, *backwards))
    assert len(drawing.arrows) == 9
    assert "45 pointing back up in cycles" in drawing.footer


@pytest.mark.parametrize("seed", range(20))
def test_the_overview_of_a_graph_with_no_cycle_keeps_just_enough_to_reach_the_same(seed):
    rng = random.Random(seed)
    edges = rng.sample(EVERY_PAIR, rng.randint(5, 35))
    pairs = [tuple(edge.split(">")) for edge in edges]
    choice = overview(figure_of(diagram_of(document_of(*edges))), (), ())
    kept = list(choice.arrows)
    assert len(kept) + choice.hidden == len(edges)
    assert all(reached(kept, name) == reached(pairs, name) for name in NAMES)
    for ends in kept:
        assert ends.target not in reached([each for each in kept if each != ends], ends.source)


@pytest.mark.parametrize("seed", range(20))
def test_only_edges_on_a_cycle_point_backwards_and_they_weigh_no_more_than_the_rest(seed):
    rng = random.Random(seed)
    weights = {tuple(rng.sample(NAMES, 2)): rng.randint(1, 9) for _ in range(rng.randint(5, 40))}
    order = dependents_first(NAMES, weights)
    assert sorted(order) == list(NAMES)
    backwards = [(s, t) for s, t in weights if order.index(s) > order.index(t)]
    assert all(source in reached(weights, target) for source, target in backwards)
    assert 2 * sum(weights[pair] for pair in backwards) <= sum(weights.values())


def test_a_dense_focus_lifts_edges_and_hides_none():
    members = [{"id": name, "parent": "core"} for name in NAMES[1:]]
    drawing = drawn(document_of({"id": "core"}, *members, *EVERY_PAIR), focus="core")
    assert set(drawing.arrows) == {"a>core", *(edge for edge in EVERY_PAIR if edge[0] != "a")}
