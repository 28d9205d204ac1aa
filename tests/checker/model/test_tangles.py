"""Finding tangles, and the shortest cycle of each."""

import random
from itertools import pairwise, permutations

import pytest

from archline.checker.model.tangles import find_tangles


def test_cycles_agree_with_a_brute_force_search():
    rng = random.Random(1)
    for _ in range(400):
        size = rng.randint(1, 7)
        nodes, shortest_allowed = range(size), rng.randint(1, 3)
        edges = set()
        for _ in range(rng.randint(0, 12)):
            a, b = rng.choice(nodes), rng.choice(nodes)
            if (a != b or shortest_allowed == 1) and ((b, a) not in edges or shortest_allowed < 3):
                edges.add((a, b))
        cycles = [
            [*walk, walk[0]]
            for length in range(1, size + 1)
            for walk in permutations(nodes, length)
            if walk[0] == min(walk) and edges.issuperset(pairwise((*walk, walk[0])))
        ]
        groups = []
        for cycle in map(set, cycles):
            touching = [group for group in groups if group & cycle]
            groups = [group for group in groups if not group & cycle] + [cycle.union(*touching)]
        tangles = find_tangles([[b for a, b in edges if a == node] for node in nodes])
        assert [tangle.members for tangle in tangles] == sorted(map(sorted, groups)), edges
        for tangle in tangles:
            best = min((len(cycle), cycle[0]) for cycle in cycles if cycle[0] in tangle.members)
            assert tangle.cycle in cycles and (len(tangle.cycle), tangle.cycle[0]) == best, edges


@pytest.mark.parametrize(("size", "exact"), [(1000, True), (1001, False)])
def test_the_search_is_exact_up_to_a_thousand_nodes(size, exact):
    ring = [[(node + 1) % size] for node in range(size)]
    ring[504].append(500)
    (tangle,) = find_tangles(ring)
    assert tangle.is_shortest is exact
    assert len(tangle.cycle) == (6 if exact else size + 1)
