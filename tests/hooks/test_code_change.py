"""Commits that reach the code by a side door: links, submodules, zones and broken rules."""

import pytest

from support import Repo, codes, findings, graph

GRAPH, MATRIX = "a.graph.json", "a.matrix.json"
NODES = [{"id": "desk", "refs": ["desk"]}, {"id": "kiln", "refs": ["kiln"]}]
REFUSED = ["SRC_DISALLOWED_IMPORT"]


def diagram(*nodes):
    return graph(*(nodes or NODES), "desk>user", "kiln>user", archline={"reconcile": True})


@pytest.fixture
def pottery(repo):
    matrix = {"rules": [{"id": "R", "source": "desk", "deny": ["kiln"]}]}
    files = {GRAPH: diagram(), MATRIX: matrix, "desk/__init__.py": "", "kiln/__init__.py": ""}
    repo.commit(files)
    return repo


def link(repo, path, target):
    (repo.root / path).symlink_to(target)
    repo.git("add", path)


def errors(repo, *command):
    report = repo.report(*command)
    return [finding["code"] for finding in report["findings"] if finding["severity"] == "error"]


every_way = pytest.mark.parametrize("command", ["hook", "check --staged", "check"])


@every_way
@pytest.mark.parametrize(
    ("files", "path", "target"),
    [
        ({"desk/a.ts": 'import "./shared/rate";', "kiln/rate.ts": ""}, "desk/shared", "../kiln"),
        ({"desk/a.ts": 'import "./rate";', "kiln/rate.ts": ""}, "desk/rate.ts", "../kiln/rate.ts"),
        ({"desk/a.py": "from .shared import b", "kiln/b.py": ""}, "desk/shared", "../kiln"),
        ({"desk/a.c": '#include "inc/b.h"', "kiln/b.h": ""}, "desk/inc", "../kiln/"),
        ({"desk/a.py": "import kiln.b", "loose/b.py": ""}, "kiln/b.py", "../loose/b.py"),
    ],
)
def test_an_import_lands_on_the_real_file(pottery, files, path, target, command):
    pottery.commit(files)
    link(pottery, path, target)
    assert errors(pottery, *command.split()) == REFUSED


@every_way
@pytest.mark.parametrize(
    ("path", "target"), [("desk/a.py", "../shared/a.py"), ("desk/lib", "../shared")]
)
def test_an_edit_behind_a_link_is_judged_once(pottery, path, target, command):
    link(pottery, path, target)
    pottery.commit({"shared/a.py": ""})
    pottery.stage({"shared/a.py": "import kiln\n"})
    assert codes(pottery.report(*command.split())) == REFUSED


def test_an_edit_behind_a_link_counts_whatever_the_real_file_is_called(pottery):
    link(pottery, "desk/a.py", "../a.txt")
    pottery.commit({"a.txt": ""})
    pottery.stage({"a.txt": "import kiln\n"})
    assert codes(pottery.report("hook")) == REFUSED


def test_a_linked_file_may_import_from_where_it_really_is(pottery):
    pottery.stage({"desk/lib/a.ts": 'import "./b";', "desk/lib/b.ts": ""})
    link(pottery, "desk/a.ts", "lib/a.ts")
    assert codes(pottery.report("hook")) == []


def test_links_that_lead_round_or_nowhere_do_no_harm(pottery):
    link(pottery, "desk/self", ".")
    link(pottery, "desk/top", "..")
    link(pottery, "desk/loop", "loop")
    link(pottery, "desk/away", "/usr")
    link(pottery, "desk/gone.py", "nothing.py")
    assert codes(pottery.report("hook")) == ["SRC_UNREADABLE"]


@pytest.mark.parametrize("command", ["hook", "check"])
def test_a_chain_of_links_at_the_limit_and_past_it(pottery, command):
    pottery.stage({"40": "import kiln\n"})
    for number in range(40):
        (pottery.root / str(number)).symlink_to(str(number + 1))
    pottery.git("add", ".")
    link(pottery, "desk/near.py", "../1")
    link(pottery, "desk/far.py", "../0")
    report = pottery.report(command)
    assert len(findings(report, "SRC_DISALLOWED_IMPORT")) == 1
    [unreadable] = findings(report, "SRC_UNREADABLE")
    assert unreadable["message"].endswith("a chain of more than 40")


@pytest.mark.parametrize("command", ["hook", "check"])
def test_an_absolute_link_is_reported_though_the_disk_could_follow_it(pottery, command):
    pottery.stage({"plain.py": ""})
    link(pottery, "desk/other_name.py", str(pottery.root / "plain.py"))
    [unreadable] = findings(pottery.report(command), "SRC_UNREADABLE")
    assert "absolute link" in unreadable["message"]


@pytest.mark.parametrize("ref", ["oven", "oven/src"])
def test_an_import_lands_on_the_node_whose_ref_is_a_submodule(pottery, tmp_path, ref):
    library = Repo(tmp_path / "library")
    library.commit({"__init__.py": "", "src/__init__.py": ""})
    pottery.git("-c", "protocol.file.allow=always", "submodule", "add", str(library.root), "oven")
    pottery.git("rm", "-r", "kiln")
    node = {"id": "kiln", "refs": [ref], "public": ["oven/src/__init__.py"]}
    pottery.commit({GRAPH: diagram(NODES[0], node)})
    assert codes(pottery.report("check")) == []
    pottery.stage({"desk/a.py": "import oven.src\n"})
    assert codes(pottery.report("hook")) == REFUSED

    layers = [
        {"layer": "desk", "paths": ["desk/**"], "cannotImportFrom": ["oven"]},
        {"layer": "oven", "paths": [f"{ref}/**"]},
    ]
    pottery.write({"docs/project-config.json": {"architectureRules": {"layerBoundaries": layers}}})
    pottery.write({MATRIX: {"rules": [{"id": "R", "source": "kiln", "deny": ["desk"]}]}})
    found = codes(pottery.report("check"))
    assert found == ["SRC_UNREADABLE", "SRC_LAYER_VIOLATION", "SRC_UNDRAWN_IMPORT"]


@pytest.mark.parametrize("command", ["hook", "check --staged", "check desk/a.py"])
@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({GRAPH: b"<<<<<<< HEAD\n" + diagram()}, "GRAPH_INVALID"),
        ({GRAPH: b""}, "GRAPH_INVALID"),
        ({"b.puml": "' archline: reconcile\n!include gone.puml\n[a] ..> [b]"}, "GRAPH_INVALID"),
        ({MATRIX: '{"rules":[{"id":"R","source":"desk","denny":[]}]}'}, "MATRIX_INVALID"),
    ],
)
def test_broken_rules_do_not_switch_the_check_off(pottery, files, code, command):
    pottery.commit(files)
    pottery.stage({"desk/a.py": ""})
    assert code in errors(pottery, *command.split())


def test_history_shows_that_an_overwritten_diagram_held_the_code(pottery):
    pottery.commit({GRAPH: "{"})
    pottery.stage({"desk/a.py": ""})
    assert codes(pottery.report("hook")) == ["GRAPH_INVALID"]


def test_a_broken_diagram_blocks_no_commit_that_it_could_not_judge(pottery):
    pottery.commit({"sketch.graph.json": '{"nodes":[', GRAPH: diagram()})
    pottery.stage({"desk/a.py": ""})
    assert codes(pottery.report("hook")) == []
    pottery.commit({GRAPH: b""})
    pottery.stage({"notes.txt": ""})
    assert codes(pottery.report("hook")) == []


def test_an_edit_to_a_test_name_is_judged_only_if_judged_code_imports_it(pottery):
    pottery.stage({"desk/test_a.py": "", "desk/ab_test.py": ""})
    pottery.commit({"desk/old.py": "import kiln, desk.ab_test"})
    pottery.stage({"desk/test_a.py": "import kiln"})
    assert codes(pottery.report("hook")) == []
    pottery.stage({"desk/ab_test.py": "import kiln"})
    found = findings(pottery.report("hook"), "SRC_DISALLOWED_IMPORT")
    assert [finding["file"] for finding in found] == ["desk/ab_test.py", "desk/old.py"]


def test_a_new_file_under_a_vendors_name(pottery):
    pottery.stage({"desk/vendor/a.py": "import kiln"})
    assert codes(pottery.report("hook")) == REFUSED


def test_a_language_that_is_not_read_is_said_at_commit(pottery):
    pottery.stage({"desk/A.groovy": ""})
    assert codes(pottery.report("hook")) == ["SRC_UNREADABLE"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".gitattributes", "desk/vendor/* linguist-vendored"),
        ("desk/vendor/LICENSE", ""),
        ("desk/Gemfile", ""),
    ],
)
def test_taking_away_what_zoned_a_file_has_it_judged(pottery, path, text):
    pottery.commit({path: text, "desk/vendor/a.py": "import kiln"})
    assert codes(pottery.report("check")) == []
    pottery.git("rm", path)
    assert codes(pottery.report("hook")) == REFUSED
