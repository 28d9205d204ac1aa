"""Comparing two matrices by their effect."""

import random
from fnmatch import fnmatchcase
from itertools import combinations, permutations

import pytest

from archline.checker.constraints.allow_deny import AllowDeny
from support import graph, weakenings

SHOP = graph("web>core", "core>db", "api>core")
NEEDS = {"id": "R", "source": "web", "allow": ["core"], "require": True}
APART = {"id": "R", "source": "web", "deny": ["db"], "transitive": True}
DENY = {"id": "R", "source": "web", "deny": ["db"]}
IGNORE = {"typeOnly": "ignore"}
WEAKENS = ["this change weakens rule R"]


@pytest.fixture
def said(judge_change):
    """A function that gives what RULES_LOOSENED says. A matrix may be just its rules."""

    def messages(old, new, before=SHOP, after=None, config=""):
        trees = []
        for matrix, diagram in ((old, before), (new, after or before)):
            if isinstance(matrix, list):
                matrix = {"rules": matrix}
            trees.append(
                {"a.graph.json": diagram, "a.matrix.json": matrix, "archline.toml": config}
            )
        report = judge_change(*trees)
        assert "MATRIX_INVALID" not in report.counts_by_code()
        return weakenings(report)

    return messages


def plain(rule):
    """The same pairs denied, but only directly."""
    return rule | {"id": "D", "transitive": False}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([NEEDS | {"source": "???"}], [NEEDS]),
        ([NEEDS], [NEEDS | {"allow": ["core", "db"]}]),
        ([NEEDS], [NEEDS | {"allow": ["db"]}]),
        ([APART | {"source": "*"}], [APART, plain(APART | {"source": "*"})]),
        ([APART | {"deny": ["db", "api"]}], [APART, plain(APART | {"deny": ["api"]})]),
        ([DENY], [DENY | IGNORE | {"id": "renamed"}]),
        ([DENY, DENY | IGNORE | {"id": "S"}], [DENY | IGNORE | {"id": "S"}]),
        ([NEEDS], [NEEDS | IGNORE]),
    ],
)
def test_a_rule_that_asks_less_is_weaker(said, old, new):
    assert said(old, new) == WEAKENS


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([NEEDS], [NEEDS | {"id": "renamed", "source": "w*", "allow": ["c?re"]}]),
        ([NEEDS | {"allow": ["core", "db"]}], [NEEDS | {"source": "*"}]),
        ([NEEDS | {"source": "*b"}], [NEEDS, NEEDS | {"id": "S", "source": "db"}]),
        ([NEEDS | {"source": "wbe"}], []),
        ([NEEDS | {"allow": ["croe"]}], [NEEDS]),
        ([APART], [APART | {"id": "renamed", "deny": ["d*", "api"]}]),
        ([APART | {"deny": ["db", "api"]}], [APART | {"id": "S", "deny": ["api"]}, APART]),
        ([APART | {"deny": ["*b"]}], [APART]),
        ([DENY | IGNORE], [DENY | IGNORE | {"id": "renamed"}]),
        ([DENY], [DENY, DENY | IGNORE | {"id": "S", "deny": ["api"]}]),
        ([DENY], [DENY | IGNORE, DENY | {"id": "S"}]),
    ],
)
def test_the_same_or_more_in_other_words_is_quiet(said, old, new):
    assert said(old, new) == []


def test_what_the_config_says_of_types_is_the_default(said):
    ignoring = 'typeOnly = "ignore"'
    counting = [DENY | {"typeOnly": "count"}]
    assert said(counting, [DENY], config=ignoring) == WEAKENS
    assert said(counting, [DENY]) == []
    assert said([DENY], [DENY | IGNORE], config=ignoring) == []


def test_a_new_rule_can_take_types_out_of_the_layers(said):
    layers = {"layers": [{"name": name, "members": [name]} for name in ("db", "web")]}
    assert said(layers, layers | {"rules": [DENY | IGNORE]}) == WEAKENS


@pytest.mark.parametrize("rule", [NEEDS | {"allow": ["core", "db"]}, APART, DENY])
def test_a_renamed_node_keeps_its_rules(said, rule):
    renamed = graph("shop>core", "core>store", "api>core")
    key = "deny" if "deny" in rule else "allow"
    targets = [name.replace("db", "store") for name in rule[key]]
    assert said([rule], [rule | {"source": "shop", key: targets}], after=renamed) == []
    assert len(said([rule], [], after=renamed)) == 1


def test_a_node_is_followed_by_its_refs_when_its_edges_change_too(said):
    before = graph({"id": "web", "refs": ["w"]}, "web>core", "core>db")
    after = graph({"id": "shop", "refs": ["w"]}, "api>shop", "core>db")
    assert said([DENY], [], before, after) == [
        "this change lets shop depend on db, which a.matrix.json forbade"
    ]


@pytest.mark.parametrize("rule", [NEEDS, APART, DENY])
def test_a_rule_may_go_with_its_node(said, rule):
    assert said([rule], [], after=graph("core>db", "api>core", "db>disk")) == []


def test_a_required_list_may_gain_a_new_node_only_where_that_is_how_to_allow_it(said):
    others = [{"id": "S", "source": "*", "allow": ["core", "db"]}]
    grown = graph("web>core", "core>db", "api>core", "web>mail")

    def change(default, allow):
        old = {"default": default, "rules": [NEEDS, *others]}
        return said(old, old | {"rules": [NEEDS | {"allow": allow}, *others]}, after=grown)

    assert change("deny", ["core", "mail"]) == []
    assert change("deny", ["mail"]) == WEAKENS
    assert change("allow", ["core", "mail"]) == WEAKENS


def test_require_never_reaches_members_through_their_container(said):
    member = {"id": "web", "parent": "front"}
    held = graph("front", member, "web>core", archline={"reconcile": True})
    assert said([NEEDS], [NEEDS | {"source": "front"}], held) == WEAKENS


def test_a_limit_follows_its_kind_of_edge(said):
    def drawn(kind):
        return graph("a", "b", edges=[{"from": "a", "to": "b", "kind": kind}])

    def limit(kind, most):
        return {"limits": [{"id": "L", "edgeKind": kind, "maxChain": most}]}

    assert said(limit("call", 2), limit("sync", 2), drawn("call"), drawn("sync")) == []
    assert len(said(limit("call", 2), limit("sync", 3), drawn("call"), drawn("sync"))) == 1


NODES = ["aa", "ab", "ba", "bb"]
PATTERNS = [*NODES, "a*", "b*", "?a", "?b", "*"]


def matching(patterns):
    return {node for node in NODES if any(fnmatchcase(node, each) for each in patterns)}


def random_rule(chance):
    key, flag = chance.choice([("allow", "require"), ("deny", "transitive")])
    targets = chance.sample(PATTERNS, chance.randint(1, 2))
    return {"source": chance.choice(PATTERNS), key: targets, flag: chance.random() < 0.7}


def random_layers(chance):
    return [{"name": name, "members": [chance.choice(PATTERNS)]} for name in "xy"]


def edited(matrix, chance):
    """The matrix with one edit, and with its rules reordered."""
    rules = [dict(rule) for rule in matrix["rules"]]
    rule = rules.pop(chance.randrange(len(rules)))
    key = "deny" if "deny" in rule else "allow"
    replacements = [
        [],
        [rule, random_rule(chance)],
        [rule | {"source": chance.choice(PATTERNS)}],
        [rule | {key: chance.sample(PATTERNS, 2)}],
        [rule | {"source": node} for node in sorted(matching([rule["source"]]))],
        [rule | {key: [node]} for node in sorted(matching(rule[key]))],
        [{"source": rule["source"], key: rule[key]}, rule | {"source": chance.choice(PATTERNS)}],
    ]
    rules += chance.choice(replacements)
    chance.shuffle(rules)
    if chance.random() < 0.1:
        return matrix | {"rules": rules, "layers": random_layers(chance)}
    return matrix | {"rules": rules}


def offences(matrix):
    """Every direct dependency, chain and set of one node's edges that the matrix objects to."""
    found = set()
    depths = {}
    for depth, layer in enumerate(matrix["layers"]):
        depths = dict.fromkeys(matching(layer["members"]), depth) | depths
    for source, target in permutations(NODES, 2):
        rules = [rule for rule in matrix["rules"] if fnmatchcase(source, rule["source"])]
        denying = [rule for rule in rules if target in matching(rule.get("deny", []))]
        is_allowed = any(target in matching(rule.get("allow", [])) for rule in rules)
        is_upward = depths.get(source, -1) > depths.get(target, 9)
        if denying or is_upward or (matrix["default"] == "deny" and not is_allowed):
            found.add(("edge", source, target))
        if any(rule.get("transitive") for rule in denying):
            found.add(("chain", source, target))
    for rule in matrix["rules"]:
        if rule.get("require"):
            others = sorted(set(NODES) - matching(rule["allow"]))
            for size in range(len(others) + 1):
                for targets in combinations(others, size):
                    found |= {("only", source, targets) for source in matching([rule["source"]])}
    return found


def with_ids(matrix, prefix):
    rules = [rule | {"id": f"{prefix}{number}"} for number, rule in enumerate(matrix["rules"])]
    return matrix | {"rules": rules}


def test_loosening_agrees_with_brute_force(said):
    verdicts = []
    for seed in range(600):
        chance = random.Random(seed)
        old = {
            "default": chance.choice(["allow", "allow", "deny"]),
            "rules": [random_rule(chance) for _ in range(chance.randint(1, 3))],
            "layers": random_layers(chance),
        }
        new = edited(old, chance)
        is_weaker = not offences(old) <= offences(new)
        messages = said(with_ids(old, "R"), with_ids(new, "S"), graph(*NODES))
        assert bool(messages) == is_weaker, (seed, old, new)
        verdicts.append(is_weaker)
    assert 150 < sum(verdicts) < 450


def owning(*names):
    return [{"id": name, "refs": [f"src/{name}"]} for name in names]


BY_PATH = {"id": "R", "source": "web", "allow": [{"path": "src/core"}]}
OWNING = {"a.graph.json": graph(*owning("web", "core", "db"), "web>core")}
OWNED = {f"src/{name}/a.py": "" for name in ("web", "core", "db")}


def denying_by_default(*rules):
    return {"a.matrix.json": {"default": "deny", "rules": list(rules)}}


def loosenings(report):
    return [finding.message for finding in report.findings if finding.code.is_loosening]


def test_what_a_path_allowed_before_is_no_new_permission(judge_change):
    before = OWNING | OWNED | denying_by_default(BY_PATH)
    reworded = before | denying_by_default(BY_PATH | {"reason": "It is the way in."})
    assert loosenings(judge_change(before, reworded)) == []
    wider = before | denying_by_default(BY_PATH | {"allow": [{"path": "src"}]})
    assert "this change lets web depend on db, which a.matrix.json forbade" in loosenings(
        judge_change(before, wider)
    )


def test_a_path_that_allows_may_follow_its_files(judge_change):
    before = OWNING | OWNED | denying_by_default(BY_PATH)
    moved = {"id": "core", "refs": ["lib"]}
    after = {"a.graph.json": graph(*owning("web", "db"), moved, "web>core"), "lib/a.py": ""}
    after |= {"src/web/a.py": "", "src/db/a.py": ""}
    after |= denying_by_default(BY_PATH | {"allow": [{"path": "lib"}]})
    assert loosenings(judge_change(before, after)) == []


def test_an_exception_is_seen_among_many_nodes_that_are_alike(said):
    rule = {"id": "R", "source": "*", "deny": ["*"]}
    excepted = rule | {"except": [{"from": "e", "to": "d"}]}
    assert said([rule], [excepted], graph(*"abcde")) == [
        "this change lets e depend on d, which a.matrix.json forbade"
    ]


def test_a_source_that_two_captures_have_is_compared_with_each(said):
    rule = {"id": "R", "source": {"id": "{m}"}, "reachableFrom": [{"id": "{m}"}]}
    nested = graph("back", {"id": "core", "parent": "back"}, "web>core")
    assert said([rule], [rule | {"id": "S"}], nested) == []
    assert said([rule], [rule | {"reachableFrom": ["web", {"id": "{m}"}]}], nested) == WEAKENS


def test_an_id_may_start_with_a_slash(said):
    rule = {"id": "R", "source": "*", "acyclic": "siblings"}
    assert said([rule], [rule | {"depth": 0}], graph("/api>core")) == WEAKENS


def test_large_matrices_are_not_compared_pair_by_pair(said, monkeypatch):
    size = 300
    asked = []
    basis = AllowDeny.basis
    monkeypatch.setattr(AllowDeny, "basis", lambda *given: asked.append(1) or basis(*given))
    rules = [{"id": f"R{n}", "source": f"n{n}", "allow": [f"n{n + 1}"]} for n in range(size)]
    old = {"default": "deny", "rules": rules}
    new = {"default": "deny", "rules": [*rules[:-1], rules[-1] | {"allow": ["n7"]}]}
    assert said(old, new, graph(*(f"n{n}>n{n + 1}" for n in range(size)))) == [
        "this change lets n299 depend on n7, which a.matrix.json forbade"
    ]
    assert len(asked) < 10 * size
