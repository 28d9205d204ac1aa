"""Ways in which a check could pass without having looked, or give advice that does not work."""

import json
import re

import pytest

from support import Repo, check_files, codes, findings, graph

DENY = {"rules": [{"id": "R", "source": "b", "deny": ["a"]}]}


def test_paths_from_two_repositories_are_refused(repo, tmp_path):
    for place in (repo, Repo(tmp_path / "other")):
        place.write({"s.graph.json": graph("a>b")})
    done = repo.archline("check", "s.graph.json", "../other/s.graph.json")
    assert (done.returncode, "one repository" in done.stderr) == (2, True)


def test_a_new_matrix_that_shadows_another_empties_its_rules(repo):
    repo.commit({"d/s.graph.json": graph("a>b"), "architecture.matrix.json": DENY})
    repo.stage({"d/s.matrix.json": {}})
    report = repo.report("check", "--staged")
    assert (report["verdict"], set(codes(report))) == ("fail", {"RULE_UNMATCHED", "RULES_LOOSENED"})


def test_staged_refuses_a_name_that_is_not_there(repo):
    assert repo.archline("check", "--staged", "s.graph.jsn").returncode == 2
    assert repo.archline("check", "--staged", "--matrix", "none.json").returncode == 2


def test_a_folder_includes_its_matrices(repo):
    repo.write({"d/s.graph.json": graph("a>b"), "d/t.matrix.json": {"rule": []}})
    repo.write({"d/ci.matrix.json": {"include": [{"job": "rules"}]}})
    assert [f["file"] for f in repo.report("check", "d")["findings"]] == ["d/t.matrix.json"]


def test_a_misspelt_roots_is_reported():
    kinds = {"service": {"root": ["s/*"], "marker": "go.mod"}}
    assert codes(check_files({"s.graph.json": graph("a>b", kinds=kinds)})) == ["KIND_EMPTY"]


def test_shared_git_hooks_are_left_alone(repo, tmp_path):
    repo.git("config", "core.hooksPath", str(tmp_path / "shared"))
    assert repo.archline("install", "--git-hook").returncode == 2
    assert not (tmp_path / "shared").exists()


def test_hints_work_from_a_subfolder(repo):
    repo.stage({"docs/s.graph.json": graph("a>b") + b"\n"})
    hint = repo.report("check", cwd="docs")["findings"][0]["help"]
    assert hint == "run `archline fmt s.graph.json`"
    for _ in range(2):  # the first rewrite is no unstaged edit
        said = repo.archline("check", "--staged", "--fix", cwd="docs").stderr
        assert re.search(r"git add s\.graph\.json$", said)


def test_a_folder_of_ignored_files_is_not_offered_to_git_add(repo):
    repo.stage({".gitignore": "*.pyc", "s.graph.json": graph({"id": "a", "refs": ["a"]}, "a>b")})
    repo.write({"a/left.pyc": ""})
    assert "git add" not in repo.report("check", "--staged")["findings"][0]["help"]


def test_history_is_read_whatever_git_log_is_set_to_show(repo):
    repo.git("config", "log.diffMerges", "cc")
    repo.commit({"s.graph.json": graph("a>b")})
    repo.git("checkout", "-b", "topic")
    repo.commit({"s.graph.json": graph("a>b", "b>c")})
    repo.git("checkout", "main")
    repo.git("merge", "--no-ff", "topic")
    repo.stage({"s.graph.json": graph("a>b", title="An old copy")})
    assert codes(repo.report("check", "--staged")) == ["STALE_REV"]


def test_a_diagram_that_git_stores_through_a_filter_still_watches_its_refs(repo):
    repo.git("config", "filter.rot.clean", "tr a-z b-za")
    repo.git("config", "filter.rot.smudge", "tr b-za a-z")
    repo.commit({".gitattributes": "*.json filter=rot\n", "src/a.py": "pass\n"})
    repo.commit({"s.graph.json": graph({"id": "a", "refs": ["src"]}, "a>b")})
    repo.git("mv", "src", "lib")
    assert codes(repo.report("hook")) == ["REF_UNRESOLVED"]


def test_an_include_that_is_a_link_is_watched_through_it(repo):
    (repo.root / "part.inc").symlink_to("real.txt")
    repo.git("add", "part.inc")
    repo.commit({"a.puml": "[A]\n[B]\nA --> B\n!include part.inc\n", "real.txt": "\n"})
    repo.stage({"real.txt": "B --> A\n"})
    assert codes(repo.report("hook")) == ["UML022_CYCLE"]


def test_a_suffix_in_another_case_is_formatted_and_judged(repo):
    repo.write({"s.Graph.json": graph("b>a") + b"\n", "architecture.Matrix.json": DENY})
    repo.archline("fmt")
    assert codes(repo.report("check")) == ["UML023_DISALLOWED_EDGE"]


def test_no_cache_writes_none(repo):
    repo.stage({"s.graph.json": graph("a>b")})
    for options, cached in ((["--no-cache"], False), ([], True)):
        assert repo.archline("check", "--staged", *options).returncode == 0
        assert (repo.root / ".git/archline/cache").exists() == cached


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_layer_boundaries_hold_in_any_encoding(repo, encoding):
    layers = [
        {"layer": "web", "paths": ["web/**"], "cannotImportFrom": ["db"]},
        {"layer": "db", "paths": ["db/**"]},
    ]
    rules = json.dumps({"architectureRules": {"layerBoundaries": layers}})
    repo.commit({"docs/project-config.json": rules.encode(encoding), "db/__init__.py": ""})
    repo.stage({"web/cart.py": "import db\n"})
    assert repo.archline("hook").returncode == 1


@pytest.mark.parametrize("allow", [["b"], [{"path": "src/b"}]])
@pytest.mark.parametrize("others", [[], [{"id": "Q", "source": "b", "deny": ["a"]}]])
def test_allowing_more_than_one_file_is_a_loosening_told_once(repo, allow, others):
    def matrix(allowed):
        return {"default": "deny", "rules": [*others, {"id": "R", "source": "a", "allow": allowed}]}

    nodes = [{"id": name, "refs": [f"src/{name}"]} for name in "ab"]
    files = {"src/a/m.py": "import b.y\n", "src/b/x.py": "", "src/b/y.py": ""}
    files["a.graph.json"] = graph(*nodes, "a>b", archline={"reconcile": True})
    repo.commit(files | {"a.matrix.json": matrix([{"path": "src/b/y.py"}])})
    repo.stage({"a.matrix.json": matrix(allow)})
    messages = [finding["message"] for finding in findings(repo.report("hook"), "RULES_LOOSENED")]
    assert messages and len(messages) == len(set(messages))


def test_init_says_when_the_diagram_that_it_keeps_judges_no_import(repo):
    repo.commit({"a.graph.json": graph("a>b"), "src/a.py": "import b\n", "src/b.py": ""})
    words = repo.archline("init", "--install", env={"PATH": "/usr/bin:/bin"}).stderr
    assert "No import is judged yet" in words and "To see it work" not in words
