"""Which changes to rules by path are RULES_LOOSENED."""

import random
from itertools import permutations

import pytest
from rules_by_path import MATRIX, found, modules, path, rule, stack, under

from support import graph, weakenings

FILES = modules("p/a/x", "p/a/y", "p/b/x", "p/c/x", "p/main")
DENY = rule("p/a", deny="p/b")
CYCLES = rule("p", acyclic="siblings")
USED = rule("p", reachableFrom="p/main.py")
ORM = rule("p/a", deny={"package": "sqlalchemy"})


def interface(*exposed):
    return rule("p", interface={"of": path("p/b"), "expose": list(exposed)})


@pytest.fixture
def said(judge_change):
    def weakened(old, new, more=None, **matrix):
        report = judge_change(under(old, FILES), under(new, FILES | (more or {}), **matrix))
        assert "MATRIX_INVALID" not in report.counts_by_code()
        return weakenings(report)

    return weakened


TIGHT_AND_LOOSE = [
    (DENY, []),
    (DENY, rule("p/a/x.py", deny="p/b")),
    (rule("p/a", deny=["p/b", "p/c"]), DENY),
    (DENY | {"transitive": True}, DENY),
    (DENY, DENY | {"severity": "warning"}),
    (DENY, DENY | {"deferred": "ignore"}),
    (DENY, DENY | {"typeOnly": "ignore"}),
    (DENY | {"zones": "all"}, DENY),
    (DENY, rule("p/a", deny="p/b", exceptions=[("p/a/x.py", "p/b")])),
    (rule("p/a", only="p/b"), rule("p/a", only=["p/b", "p/c"])),
    (rule("p/a", only=["p/b", {"standard": True}]), rule("p/a", only="p/b")),
    (stack("p/a", ("p/b", "p/c")), stack("p/a", ["p/b", "p/c"])),
    (stack("p/a", "p/b", exhaustive="p"), stack("p/a", "p/b")),
    (rule("p/a", deny=[{"package": "sqlalchemy"}, {"package": "yaml"}]), ORM),
    (rule("p/a", deny={"package": "*"}), ORM),
    (CYCLES, CYCLES | {"depth": 0}),
    (rule("p", acyclic="through"), rule("p", acyclic="files")),
    (rule("p", acyclic="files"), rule("p/{name}", acyclic="files")),
    (USED, rule("p", reachableFrom=["p/main.py", "p/a"])),
    (rule("p", orphans="deny"), rule("p/a", orphans="deny")),
    (rule("p/a", allow="p/b", require=True), rule("p/a", allow=["p/b", "p/c"], require=True)),
    (interface("x"), interface("x", "y")),
    (USED | {"deferred": "ignore"}, USED),
    (rule("p", orphans="deny", typeOnly="ignore"), rule("p", orphans="deny")),
    (rule("p/{n}", reachableFrom="p/{n}/x.py"), rule("p/*/**", reachableFrom="p/*/x.py")),
    (rule("p/a", only="p/b", exact=True), rule("p/a", only="p/b")),
    (rule("p/a", deny=["p/b", "p/c"], exceptions=[("p/a/x.py", "p/c")]), DENY),
]


@pytest.mark.parametrize(("tight", "loose"), TIGHT_AND_LOOSE)
def test_loosening_is_reported_and_tightening_is_not(said, tight, loose):
    assert said(tight, loose) == ["this change weakens rule R"]
    assert said(loose, tight) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (DENY, rule({"regex": "^p/a/"}, name="other", deny={"module": "p/b"}, reason="Why.")),
        (DENY, stack("p/b", "p/a")),
        (DENY, rule("p/a", deny="p/b", exceptions=[("p/c", "p/b")])),
        (DENY, rule("p/a", only="p/c")),
        (DENY, [rule("p/a/x.py", deny="p/b"), rule("p/a/y.py", name="S", deny="p/b")]),
        (stack(("p/a", "p/b", "p/c")), rule("p/{n}", only="p/main.py")),
    ],
)
def test_saying_the_same_in_other_words_is_quiet(said, old, new):
    assert said(old, new) == []


def test_making_room_for_a_new_folder_is_quiet(judge_change):
    before = under(rule("p/a", only="p/b"), FILES)
    after = under(rule("p/a", only=["p/b", "p/new"]), FILES | modules("p/a/x>p/new/x"))
    assert judge_change(before, after).findings == ()


def test_settings_of_the_matrix_can_loosen_it(said):
    assert said(DENY, DENY, within=[path("p/a")]) == ["this change weakens rule R"]
    assert said(DENY, DENY, tachIgnore={}) == ["this change weakens rule R"]
    assert said(DENY, DENY, within=[path("p")]) == []
    assert said(DENY, DENY, unjudged=[path("p/c")]) == []
    assert said(DENY, DENY, unjudged=[path("p/a/x.py")]) == ["this change weakens rule R"]


@pytest.mark.parametrize("stated", [rule("p/a", only=[]), DENY | {"transitive": True}])
def test_within_can_hide_what_a_rule_does_not_name(said, stated):
    assert said(stated, stated, within=[path("p/a"), path("p/b")])


def test_a_wider_source_leaves_siblings_deeper_down(said):
    assert said(CYCLES | {"depth": 0}, rule("**", acyclic="siblings", depth=0))
    assert not said(CYCLES | {"depth": 0}, rule("**", acyclic="siblings", depth=1))


def test_a_node_in_a_rule_takes_it_off_code_that_no_diagram_holds(said):
    with_node = DENY | {"deny": [path("p/b"), "c"]}
    assert said(DENY, with_node) == ["this change weakens rule R"]


def test_the_default_of_deny_can_stop_being_about_files(judge_change):
    allowing = rule("p/a", allow="p/b")
    before = under(allowing, FILES, default="deny")
    for rules in ([allowing, {"id": "N", "source": "x", "allow": ["y"]}], []):
        after = under(rules, FILES, default="deny")
        assert weakenings(judge_change(before, after)) == ["this change weakens rule R"]


def test_a_rule_by_ids_can_become_one_by_path_and_back(judge_change):
    nodes = [{"id": name, "refs": [f"p/{name}"]} for name in "ab"]
    files = FILES | {"a.graph.json": graph(*nodes, "b>a", archline={"reconcile": "rules"})}
    by_ids = {"id": "R", "source": "a", "deny": ["b"]}
    for old, new in permutations([by_ids, DENY, by_ids | {"deny": [path("p/b")]}], 2):
        assert weakenings(judge_change(under(old, files), under(new, files))) == []
    for old in (by_ids, by_ids | {"deny": [{"package": "yaml"}]}):
        assert weakenings(
            judge_change(under(old, files), under(old | {"deferred": "ignore"}, files))
        )


@pytest.mark.parametrize("edge", ["a>db", "db>a"])
def test_taking_a_tag_away_is_a_loosening(judge_change, edge):
    stated = {"id": "R", "source": {"tag": "ui"}, "deny": ["db"]}
    other = {"id": "b", "tags": ["ui"]}
    before = under(
        stated, {"a.graph.json": graph({"id": "a", "tags": ["ui"]}, other, "db>b", "b>a")}
    )
    after = under(stated, {"a.graph.json": graph({"id": "a"}, other, edge, "b>a")})
    assert judge_change(before, after).counts_by_code()["RULES_LOOSENED"] >= 1


def test_deleting_the_matrix_is_reported(repo):
    repo.commit(under(DENY, FILES))
    repo.git("rm", "--quiet", MATRIX)
    assert f"takes away {MATRIX}" in repo.archline("check", "--staged").output


def random_rules(chance):
    def some():
        return chance.sample(["p/a", "p/b", "p/c", "p/*", "p/a/x.py", "p"], chance.randint(1, 2))

    kinds = [
        lambda: rule(some(), deny=some()),
        lambda: rule(some(), only=some()),
        lambda: stack(some(), tuple(some())),
    ]
    return [chance.choice(kinds)() | {"id": f"R{n}"} for n in range(chance.randint(1, 3))]


@pytest.mark.parametrize("seed", range(80))
def test_it_is_loosened_just_when_some_import_would_now_get_through(said, seed):
    chance = random.Random(seed)
    old, new = random_rules(chance), random_rules(chance)
    names = [name.removesuffix(".py") for name in FILES]
    pairs = permutations([*names, "elsewhere"], 2)
    every_import = modules(*(f"{one}>{other}" for one, other in pairs))
    gets_through = set(found(old, every_import)), set(found(new, every_import))
    was_refused, is_refused = (
        {each.split()[0] for each in report if "SRC_" in each} for report in gets_through
    )
    assert bool(said(old, new)) == bool(was_refused - is_refused)
