"""Chains, cycles and reachability on random projects, against the plainest way to find them."""

import random
from itertools import permutations

import pytest
from rules_by_path import modules, path, rule, stack, under

from support import check_files, findings, graph

FOLDERS = ["p/a", "p/a/in", "p/b", "p/b/in", "p/c", "p/d", "p/free"]
FILES = [f"{folder}/{name}" for folder in FOLDERS for name in "xy"]
each_seed = pytest.mark.parametrize("seed", range(60))


def project(seed):
    """Random imports, and a few of them to except."""
    chance = random.Random(seed)
    edges = chance.sample(list(permutations(FILES, 2)), chance.randint(4, 20))
    excepted = chance.sample(edges, chance.randint(0, 2))
    files = modules(*FILES, *(f"{source}>{target}" for source, target in edges))
    exceptions = [(f"{source}.py", f"{target}.py") for source, target in excepted]
    return files, set(edges) - set(excepted), exceptions


def inside(folder):
    return {file for file in FILES if file.startswith(f"{folder}/")}


def reached(starts, edges, avoiding=()):
    """All that one or more edges lead to, passing through nothing in `avoiding`."""
    seen = set()
    while True:
        through = set(starts) | (seen - set(avoiding))
        more = {target for source, target in edges if source in through} - seen
        if not more:
            return seen
        seen |= more


def steps_of(finding):
    steps = finding["evidence"].get("path") or [finding["evidence"]["import"]]
    return [(step["from"].removesuffix(".py"), step["to"].removesuffix(".py")) for step in steps]


def require_real(steps, edges):
    assert set(steps) <= edges
    assert [target for _, target in steps[:-1]] == [source for source, _ in steps[1:]]


@each_seed
def test_a_transitive_deny_finds_each_last_importer_by_a_shortest_real_chain(seed):
    files, edges, exceptions = project(seed)
    sources, denied = inside("p/a"), inside("p/b")
    stated = rule("p/a", deny="p/b", transitive=True, exceptions=exceptions)
    found = check_files(under(stated, files))["findings"]

    between = reached(sources, edges, avoiding=denied) - denied
    expected = {source for source, target in edges if target in denied} & (between | sources)
    assert {steps_of(each)[-1][0] for each in found} == expected
    for steps in map(steps_of, found):
        require_real(steps, edges)
        assert steps[0][0] in sources and steps[-1][1] in denied
        frontier = sources
        for _ in steps[1:]:
            assert steps[-1][0] not in frontier
            frontier = {target for source, target in edges if source in frontier} - denied


@each_seed
def test_a_rule_by_nodes_follows_files(seed):
    files, _, _ = project(seed)
    edges = excepted_too(files)
    nodes = [{"id": name, "refs": [f"p/{name}"]} for name in "abcd"]
    diagram = {"a.graph.json": graph(*nodes, archline={"reconcile": "rules"})}
    stated = {"id": "R", "source": "a", "deny": ["b", "c"], "transitive": True}
    found = findings(check_files(under(stated, files | diagram)), "SRC_DISALLOWED")

    ends = reached(inside("p/a"), edges, inside("p/b") | inside("p/c"))
    expected = {name for name in "bc" if ends & inside(f"p/{name}")}
    assert {each["evidence"]["edge"]["to"] for each in found} == expected
    for steps in map(steps_of, found):
        require_real(steps, edges)


def excepted_too(files):
    """Every import that the files have."""
    edges = set()
    for name, text in files.items():
        for line in text.splitlines():
            edges.add((name.removesuffix(".py"), line.split()[1].replace(".", "/")))
    return edges


@each_seed
def test_transitive_layers_fail_just_when_some_chain_leads_up_or_across(seed):
    _, edges, _ = project(seed)
    edges = {edge for edge in edges if "free" in "".join(edge)}  # or nearly all would fail
    files = modules(*FILES, *(f"{source}>{target}" for source, target in edges))
    stated = stack("p/a", ("p/b", "p/c"), "p/d", transitive=True)
    found = check_files(under(stated, files))["findings"]

    forbidden = ["ba", "ca", "bc", "cb", "da", "db", "dc"]
    broken = [
        (low, high)
        for low, high in forbidden
        if reached(inside(f"p/{low}"), edges) & inside(f"p/{high}")
    ]
    assert bool(found) == bool(broken)
    for steps in map(steps_of, found):
        require_real(steps, edges)
        assert (steps[0][0].split("/")[1], steps[-1][1].split("/")[1]) in broken


def tangles(edges):
    corners = {corner for edge in edges for corner in edge}
    onward = {corner: reached([corner], edges) for corner in corners}
    cyclic = [corner for corner in corners if corner in onward[corner]]
    return {
        frozenset(each for each in onward[corner] if corner in onward[each]) for corner in cyclic
    }


def require_cycles(found, expected, edges):
    """One finding for each tangle, each with a cycle of real imports."""
    assert len(found) == len(expected)
    for finding in found:
        cycle = {name.removesuffix(".py") for name in finding["evidence"]["cycle"]}
        [tangle] = [each for each in expected if cycle <= each]
        assert finding["evidence"]["members"] == len(tangle)
        assert set(steps_of(finding)) <= edges


@each_seed
def test_cycles_among_and_through_files(seed):
    files, edges, exceptions = project(seed)
    sources = inside("p/a") | inside("p/b") | inside("p/c")

    def found(kind):
        stated = rule(["p/a", "p/b", "p/c"], acyclic=kind, exceptions=exceptions)
        return findings(check_files(under(stated, files)), "SRC_CYCLE")

    among = {(source, target) for source, target in edges if {source, target} <= sources}
    require_cycles(found("files"), tangles(among), edges)
    require_cycles(found("through"), {each for each in tangles(edges) if each & sources}, edges)


@each_seed
@pytest.mark.parametrize("depth", [0, 1, None])
def test_cycles_among_siblings(seed, depth):
    files, edges, exceptions = project(seed)
    stated = rule("p", acyclic="siblings", exceptions=exceptions)
    if depth is not None:
        stated["depth"] = depth

    expected = set()
    for parent in ["p", *FOLDERS]:
        level = parent.count("/")
        if depth is None or level <= depth:
            inner = [edge for edge in edges if set(edge) <= inside(parent)]
            folded = {tuple("/".join(end.split("/")[: level + 2]) for end in e) for e in inner}
            expected |= tangles({(one, other) for one, other in folded if one != other})
    require_cycles(findings(check_files(under(stated, files)), "SRC_CYCLE"), expected, edges)


@each_seed
def test_what_is_unreachable(seed):
    files, edges, exceptions = project(seed)
    stated = rule(
        path("p", **{"not": [path("p/free")]}), reachableFrom="p/a", exceptions=exceptions
    )
    found = findings(check_files(under(stated, files)), "SRC_UNREACHABLE")
    expected = set(FILES) - inside("p/a") - inside("p/free") - reached(inside("p/a"), edges)
    assert {each["file"].removesuffix(".py") for each in found} == expected


@pytest.mark.parametrize("seed", range(10))
def test_many_transitive_rules_find_what_each_does_alone(seed):
    files, edges, _ = project(seed)
    files = modules(*FILES, *(f"{source}>{target}" for source, target in edges))
    pairs = list(permutations(FILES[:6], 2))
    rules = [rule(f"{a}.py", f"{a}>{b}", deny=f"{b}.py", transitive=True) for a, b in pairs]
    found = findings(check_files(under(rules, files)), "SRC_DISALLOWED")
    expected = {f"{a}>{b}" for a, b in pairs if b in reached([a], edges)}
    assert {each["evidence"]["rule"] for each in found} == expected
