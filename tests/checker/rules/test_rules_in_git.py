"""Rules on the graph of files, through real commits: the blame, the baseline and the hook."""

import pytest
from rules_by_path import MATRIX, modules, path, places, rule, stack, under

from archline.checker.rules.catalog import matrix_keys
from debts import commit_all, new_codes, new_codes_everywhere, put_on_record, records
from support import graph

CHAINS = rule("p/a", deny="p/z", transitive=True, reason="z is slow to load.")
CYCLES = rule("p", acyclic="files")
FROM_MAIN = {"from": [path("main.py")]}


def staged(repo, files):
    repo.stage(files)
    return places(repo.report("check", "--staged"))


def test_a_chain_is_blamed_on_the_import_that_the_change_adds_and_shown_whole(repo):
    repo.commit(under(CHAINS, modules("p/a/x>p/k", "p/a/y>p/k", "p/m>p/z/x")))
    repo.stage({"p/k.py": "\nimport p.m\n"})
    done = repo.archline("hook")
    assert done.returncode == 1
    assert done.output.split("\n")[:7] == [
        "p/k.py:2: error SRC_DISALLOWED_IMPORT: p/a may not depend on p/z, as it does through "
        "p/k.py, p/m.py (rule R)",
        "    2 | import p.m",
        "   p/a/x.py:1 imports p/k.py",
        "   p/k.py:2 imports p/m.py",
        "   p/m.py:1 imports p/z/x.py",
        "   z is slow to load.",
        f"   help: remove one of the imports, or change R at {MATRIX}:3",
    ]
    assert "Checked 1 rule by path (5 source files: 5 judged): 1 error." in done.output


@pytest.mark.parametrize("has_debt", [False, True])
def test_an_import_that_leads_on_to_many_chains_is_one_finding(repo, has_debt):
    files = modules("p/a/x>p/k", "p/m>p/n", "p/m>p/o", "p/n>p/z/x", "p/o>p/q", "p/q>p/z/y")
    if has_debt:
        put_on_record(repo, under(CHAINS, files | modules("p/a/y>p/old", "p/old>p/z/w")))
    else:
        repo.commit(under(CHAINS, files))
    assert staged(repo, {"p/k.py": "import p.m\n"}) == ["p/k.py:1 SRC_DISALLOWED_IMPORT"]
    repo.archline("baseline")
    repo.git("add", "--all")
    assert [each for each in places(repo.report("hook")) if "RULES_LOOSENED" not in each] == []


@pytest.mark.parametrize("closing", "abc")
def test_a_cycle_is_blamed_on_the_import_that_closes_it(repo, closing):
    files = modules("p/a>p/b", "p/b>p/c", "p/c>p/a")
    name = f"p/{closing}.py"
    repo.commit(under(CYCLES, files | {name: ""}))
    assert staged(repo, {name: files[name]}) == [f"{name}:1 SRC_CYCLE"]


def nodes_with(*edges, reconcile):
    nodes = [{"id": "top", "refs": ["app"]}, {"id": "cli", "refs": ["app/cli"]}]
    nodes.append({"id": "store", "refs": ["app/store"]})
    return {"a.graph.json": graph(*nodes, *edges, archline={"reconcile": reconcile})}


APP = modules("app/store/x>app/util", "app/main>app/cli/x")
BY_IDS = {"id": "R", "source": "store", "deny": ["cli"], "transitive": True}


@pytest.mark.parametrize(
    "diagram", [nodes_with(reconcile="rules"), nodes_with("store>top", "top>cli", reconcile=True)]
)
def test_chains_run_through_files_and_not_through_nodes(repo, diagram):
    repo.commit(under(BY_IDS, APP | diagram))
    assert repo.report("check")["findings"] == []
    assert staged(repo, {"app/util.py": "import app.cli.x\n"}) == [
        "app/util.py:1 SRC_DISALLOWED_IMPORT"
    ]


def test_a_drawn_chain_stands_if_the_code_cannot_clear_it(repo):
    repo.commit(under(BY_IDS, APP | nodes_with("store>top", "top>cli", reconcile=True)))
    repo.write({"app/main.py": ""})
    assert new_codes(repo) == ["SRC_UNBACKED_EDGE", "UML023_DISALLOWED_EDGE"]


def test_a_change_to_a_file_of_no_node_is_judged_if_a_chain_passes_it(repo):
    nodes = [{"id": name, "refs": [f"app/{name}"]} for name in ("cli", "store")]
    diagram = graph(*nodes, archline={"reconcile": "rules", "root": "."})
    repo.commit(under(BY_IDS, APP | {"a.graph.json": diagram}))
    assert "app/util.py:1 SRC_DISALLOWED_IMPORT" in staged(
        repo, {"app/util.py": "import app.cli.x\n"}
    )


DEBTS = [
    (CHAINS, ["p/a/old>p/k", "p/k>p/z/x", "p/m>p/n", "p/n>p/z/x", "p/z/y"], new)
    for new in ("p/a/new>p/m", "p/a/new>p/k", "p/k>p/m", "p/k>p/z/y")
] + [
    (CYCLES, ["p/a>p/b", "p/b>p/k", "p/k>p/a", "p/x>p/y"], "p/y>p/x"),
    (CYCLES, ["p/a>p/b", "p/b>p/k", "p/k>p/a"], "p/a>p/k"),
    (rule("p", deny="z"), ["p/k>z/x", "z/y"], "p/k>z/y"),
    (stack("z", "p"), ["p/k>z/x"], "p/b>z/x"),
    (rule("p", reachableFrom="p/main.py"), ["p/main", "p/k>p/b"], "p/c>p/b"),
]


@pytest.mark.parametrize(("stated", "old", "new"), DEBTS)
def test_a_record_hides_no_new_import_and_follows_a_move(repo, stated, old, new):
    put_on_record(repo, under(stated, modules(*old)))
    assert records(repo)
    before = modules(*old)
    after = modules(*old, new)
    repo.write(after)
    assert len(new_codes_everywhere(repo)) == 1
    [finding] = repo.report("check", "--staged")["findings"]
    assert finding["file"] == new.partition(">")[0] + ".py"

    repo.git("reset", "--quiet", "--hard")
    repo.git("mv", "p/k.py", "p/moved.py")
    moved = {name.replace("p/k", "p/moved"): text for name, text in before.items()}
    repo.write({name: text.replace("p.k", "p.moved") for name, text in moved.items()})
    assert new_codes_everywhere(repo) == []


def test_paying_part_of_a_tangle_is_quiet_and_pruning_keeps_it_paid(repo):
    old = ["p/a>p/b", "p/b>p/a", "p/b>p/c"]
    put_on_record(repo, under(CYCLES, modules(*old, "p/c>p/b")))
    repo.write(modules(*old))
    assert new_codes_everywhere(repo) == []
    repo.archline("baseline", "--prune")
    commit_all(repo)
    repo.write(modules(*old, "p/c>p/b"))
    assert new_codes_everywhere(repo) == ["SRC_CYCLE"]


def test_a_record_is_paid_when_its_import_goes_but_not_while_its_rule_is_blind(repo):
    put_on_record(repo, under(rule("a", deny="b"), modules("a/x>b/x")))
    repo.write(under(rule("a", deny="bb"), {}))
    assert [each["code"] for each in repo.report("check")["findings"]] == ["RULE_UNMATCHED"]
    repo.git("checkout", MATRIX)
    assert staged(repo, {"a/x.py": ""}) == [".archline/baseline.json:3 BASELINE_STALE"]


def test_giving_a_rule_an_exception_keeps_its_other_records(repo):
    stated = {"id": "R", "source": "store", "deny": ["cli"]}
    files = modules("app/store/x>app/cli/x", "app/store/y>app/cli/x") | nodes_with(
        reconcile="rules"
    )
    put_on_record(repo, under(stated, files))
    stated["except"] = [{"from": path("app/store/y.py"), "to": "cli"}]
    repo.write(under(stated, {}))
    assert new_codes(repo) == []


def test_a_move_cannot_switch_a_rule_off(repo):
    repo.commit(under(rule("a", deny="b"), modules("a/x", "b/x")))
    repo.git("mv", "b", "c")
    [finding] = repo.report("check", "--staged")["findings"]
    assert (finding["code"], finding["severity"]) == ("RULE_UNMATCHED", "error")


def test_moving_a_violation_among_the_tests_is_a_loosening(repo):
    repo.commit(under(rule("a", deny="b"), modules("a/x>b/x", "a/y")))
    repo.git("mv", "a/x.py", "a/test_x.py")
    assert new_codes(repo, "check", "--staged") == ["RULES_LOOSENED"]


def test_a_broken_matrix_lets_no_code_through_and_stops_no_other_commit(repo):
    repo.commit(under(rule("a", dney="b"), modules("a/x", "b/x")))
    assert staged(repo, {"notes.txt": "Hello\n"}) == []
    assert staged(repo, {"a/x.py": "import b.x\n"})[0].endswith("MATRIX_INVALID")


def test_the_staged_text_is_judged_and_a_named_file_brings_its_rules(repo):
    repo.commit(under(rule("a", deny="b"), modules("a/x", "b/x")))
    repo.stage({"a/x.py": "import b.x\n"})
    for name in ("a/x.py", "a", MATRIX):
        assert repo.archline("check", name).returncode == 1
    repo.write({"a/x.py": ""})
    assert repo.archline("check", "--staged").returncode == 1
    assert repo.archline("check").returncode == 0


def test_every_view_takes_the_findings_of_a_matrix_with_no_diagram(repo):
    rules = [CHAINS, CYCLES | {"id": "C"}, rule("p/z", name="D", deny="p/a")]
    put_on_record(repo, under(rules, modules("p/a/x>p/k", "p/k>p/z/x", "p/z/x>p/a/x")))
    assert "SRC_CYCLE" in repo.archline("status").output
    assert "p/" in repo.archline("next").output
    repo.write(modules("p/z/y>p/a/y"))
    review = repo.archline("review").output
    assert "| boundaries | 1 error | the code |" in review
    for name in ("sarif", "github", "concise"):
        assert "p/z/y.py" in repo.archline("check", "--format", name).output


def test_a_diagram_that_only_names_the_parts_needs_no_edge_but_becoming_one_is_said(repo):
    files = modules("app/store/x>app/cli/x", "app/cli/y>app/store/y", "app/main")
    repo.commit(files | nodes_with("store>cli", reconcile=True))
    repo.stage(nodes_with("store>cli", reconcile="rules"))
    assert new_codes(repo) == []
    assert "lets imports go undrawn" in repo.archline("check", "--staged").output


def test_a_change_that_the_rules_are_not_about_is_not_blocked(repo):
    repo.commit(under(rule("a", deny="b"), modules("a/x>b/x", "c/x")))
    assert staged(repo, {"a/y.py": ""}) == ["a/x.py:1 SRC_DISALLOWED_IMPORT"]
    repo.git("reset", "--quiet", "--hard")
    assert staged(repo, {"c/x.py": "import a.x\n", "tests/test_a.py": "import a.x\n"}) == []


def test_a_new_file_that_an_old_import_now_leads_to_is_judged(repo):
    repo.commit(under(rule("a", deny="b"), {"a/x.ts": 'import "../b/m";\n', "b/other.ts": ""}))
    assert staged(repo, {"b/m.ts": ""}) == ["a/x.ts:1 SRC_DISALLOWED_IMPORT"]


RETARGETED = {
    "a class moves": (
        rule("Domain", deny="Db"),
        {
            "Domain/A.cs": "namespace Shop; class A { Helper helper; }",
            "Util/U.cs": "namespace Shop; class Helper {}",
            "Db/D.cs": "namespace Shop; class D {}",
        },
        {"Util/U.cs": "", "Db/D.cs": "namespace Shop; class Helper {}"},
    ),
    "a package is declared": (
        rule("app", deny="db"),
        {"app/A.java": "import com.x.Secret;", "db/Secret.java": "package y; class Secret {}"},
        {"db/Secret.java": "package com.x; public class Secret {}"},
    ),
    "an outside package becomes our own": (
        rule("src/app", only="src/lib"),
        {"src/app/a.py": "import shop.db\n", "src/lib/b.py": ""},
        {"src/shop/__init__.py": ""},
    ),
}


@pytest.mark.parametrize(("stated", "files", "edits"), RETARGETED.values(), ids=RETARGETED)
def test_a_change_to_where_an_old_import_leads_is_judged(repo, stated, files, edits):
    repo.commit(under(stated, files))
    assert places(repo.report("check")) == []
    assert f"{next(iter(files))}:1 SRC_DISALLOWED_IMPORT" in staged(repo, edits)


def test_an_import_that_brings_a_file_into_the_scan_is_judged(repo):
    repo.commit(under(rule("a", deny="b"), modules("main", "a/x>b/x"), scan=FROM_MAIN))
    assert staged(repo, {"main.py": "import a.x\n"}) == ["a/x.py:1 SRC_DISALLOWED_IMPORT"]


@pytest.mark.parametrize(
    "settings", [{"scan": FROM_MAIN}, {"within": [path("main.py"), path("a"), path("b")]}]
)
def test_a_move_cannot_empty_what_is_judged(repo, settings):
    repo.commit(under(rule("a", deny="b"), modules("main>a/x", "b/x"), **settings))
    repo.git("mv", "main.py", "start.py")
    assert new_codes(repo, "check", "--staged") == ["RULE_UNMATCHED"]
    assert repo.archline("sync").returncode == 0
    assert b"start.py" in repo.read(MATRIX) and b"main.py" not in repo.read(MATRIX)


def test_a_readme_that_stays_behind_hides_no_move(repo):
    repo.commit(under(rule("a", deny="b"), modules("a/x", "b/m") | {"b/README.md": "Hello"}))
    repo.write({"d/m.py": ""})
    repo.git("rm", "--quiet", "b/m.py")
    repo.git("add", "d")
    assert '"b" in deny of rule R matching no source file' in repo.archline("hook").output
    assert repo.archline("sync").returncode == 0
    assert b'"d"' in repo.read(MATRIX)


def test_a_deletion_that_makes_a_rule_refuse_an_edge_is_judged(repo):
    nodes = [{"id": name, "refs": [name]} for name in "ab"]
    files = modules("a/x", "b/open", "b/closed") | {"a.graph.json": graph(*nodes, "a>b")}
    repo.commit(under(rule("a", deny="b/closed.py"), files))
    assert new_codes(repo) == []
    repo.git("rm", "--quiet", "b/open.py")
    assert new_codes(repo, "check", "--staged") == ["UML023_DISALLOWED_EDGE"]


def test_an_import_that_leaves_its_function_is_to_blame(repo):
    files = modules("p/a/x>p/k", "p/z/x") | {"p/k.py": "def f():\n    import p.z.x\n"}
    repo.commit(under(CHAINS | {"deferred": "ignore"}, files))
    assert staged(repo, {"p/k.py": "import p.z.x\n"}) == ["p/k.py:1 SRC_DISALLOWED_IMPORT"]


def test_each_key_of_a_matrix_is_explained(repo):
    meanings = [words for by_owner in matrix_keys().values() for words in by_owner.values()]
    assert all(len(words.partition("It takes")[0]) > 10 for words in meanings)
    assert "nothing else in the repository" in repo.archline("explain", "only").output
    assert "(a key of the matrix)" in repo.archline("explain", "within").output
    assert "(a key of a selector)" in repo.archline("explain", "not").output
