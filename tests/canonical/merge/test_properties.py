"""Seeded histories. The oracles use plain dictionaries, not archline's own alignment."""

import copy
import itertools
import json
import random

from archline import parse_graph, serialize_graph
from archline.canonical.merge.graphs import merge_graphs
from archline.canonical.merge.lines import merge_by_lines
from support import HUNK


def is_sound(document):
    parents = {node["id"]: node.get("parent") for node in document["nodes"]}
    for at in parents:
        for _ in parents:
            at = parents.get(at, at)
        if at is not None:
            return False
    return all(edge[end] in parents for edge in document["edges"] for end in ("from", "to"))


def edit(rng, document, twins):
    nodes, edges = document["nodes"], document["edges"]
    node, other = rng.choice(nodes), rng.choice(nodes)
    match rng.randrange(10):
        case 0 if all(n["id"] != (new := f"n{len(edges) + len(nodes)}") for n in nodes):
            nodes.insert(rng.randint(0, len(nodes)), {"id": new})
        case 1 if len(nodes) > 2:
            nodes.remove(node)
            edges[:] = [e for e in edges if node["id"] not in (e["from"], e["to"])]
        case 2 | 3 if twins or all(
            (e["from"], e["to"]) != (node["id"], other["id"]) for e in edges
        ):
            edges.insert(rng.randint(0, len(edges)), {"from": node["id"], "to": other["id"]})
        case 4 if edges:
            edges.pop(rng.randrange(len(edges)))
        case 5:
            rng.choice(nodes + edges)[rng.choice(["x", "label"])] = rng.choice([1, 2.5, "t", None])
        case 6:
            node["parent"] = other["id"]
        case 7:
            node["refs"] = rng.sample("pqrs", rng.randint(1, 3))
        case 8:
            document.setdefault("kinds", {})[rng.choice("jk")] = {"x": rng.randrange(2)}
        case 9 if rng.random() < 0.4:
            rng.shuffle(rng.choice([nodes, edges]))


def edited(rng, document, count, twins):
    for _ in range(count):
        edit(rng, attempt := json.loads(json.dumps(document)), twins)
        document = attempt if is_sound(attempt) else document
    return document


def histories(twins, count=300):
    for seed in range(count):
        rng = random.Random(seed)
        base = {"nodes": [{"id": id_} for id_ in "abcde"], "edges": []}
        if seed % 3 == 0:
            base["archline"] = {"order": "sorted"}
        base = edited(rng, base, 12, twins)
        versions = (base, edited(rng, base, 4, twins), edited(rng, base, 4, twins))
        yield [parse_graph(serialize_graph(version)) for version in versions]


def facts(document):
    records = {("node", n["id"]): n for n in document["nodes"]}
    records |= {("edge", e["from"], e["to"]): e for e in document["edges"]}
    records |= {("kind", name): kind for name, kind in document.get("kinds", {}).items()}
    return {
        (key, name, repr(item))
        for key, record in records.items()
        for name, value in record.items()
        for item in (value if name == "refs" else [value])
    }


def test_an_unchanged_side_gives_the_other():
    for base, side, _ in histories(twins=True):
        for sides in ((base, side), (side, base), (side, copy.deepcopy(side))):
            assert merge_graphs(base, *sides).text() == serialize_graph(side)


def test_a_clean_merge_holds_every_edit_whichever_is_ours():
    clean = 0
    for base, ours, theirs in histories(twins=False):
        one, other = merge_graphs(base, ours, theirs), merge_graphs(base, theirs, ours)
        assert {c.key for c in one.conflicts} == {c.key for c in other.conflicts}
        if not one.conflicts:
            clean += 1
            old, a, b = map(facts, (base, ours, theirs))
            assert facts(one.document) == facts(other.document) == (a & b) | (a - old) | (b - old)
    assert 100 < clean < 290


def test_sound_graphs_merge_to_a_sound_graph_whichever_side_is_kept():
    causes = set()
    for versions in histories(twins=True, count=600):
        merged = merge_graphs(*versions)
        causes |= {conflict.cause for conflict in merged.conflicts}
        text = merged.text()
        assert len(HUNK.findall(text)) == len(merged.conflicts)
        ours, theirs = (parse_graph(HUNK.sub(side, text)) for side in (rb"\1", rb"\2"))
        assert is_sound(ours) and is_sound(theirs)
        assert serialize_graph(ours) == serialize_graph(merged.document)
    for word in ("loop", "needs node", "two ways", "edited", "added"):
        assert any(word in cause for cause in causes), word


def test_the_shortcut_agrees_with_the_whole_merge():
    taken = 0
    for versions in itertools.chain(histories(twins=False), histories(twins=True)):
        if (quick := merge_by_lines(*map(serialize_graph, versions))) is not None:
            taken += 1
            assert quick == merge_graphs(*versions).text()
    assert taken > 150
