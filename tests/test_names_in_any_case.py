"""A file is of the same kind everywhere, whatever the case of its suffix."""

import re

import pytest

from archline import ArchlineError, Store
from archline.checker.files.overlay import OverlayTree
from archline.server.graphs import Graphs
from archline.server.preconditions import Preconditions
from support import PROJECT, Folder, check_files, codes, graph, memory_tree

DENIES = {"rules": [{"id": "R1", "source": "web", "deny": ["stock"]}]}
DRAWN = {
    "docs/A.GRAPH.JSON": graph("web>stock"),
    "docs/A.PUML": "component web\ncomponent stock\nweb --> stock\n",
    "docs/A.MMD": "flowchart LR\nweb --> stock\n",
    "docs/A.MD": "```mermaid\nflowchart LR\n%% archline:\nweb --> stock\n```\n",
}
MATRICES = ["docs/A.MATRIX.JSON", "docs/A.mAtRiX.jsoN", "docs/A.matrix.json"]
SHARED = ["ARCHITECTURE.MATRIX.JSON", "docs/Architecture.Matrix.Json", "architecture.MATRIX.JSON"]
DENIED = ["UML023_DISALLOWED_EDGE"]


@pytest.mark.parametrize("matrix", MATRICES)
@pytest.mark.parametrize("diagram", DRAWN)
def test_a_matrix_governs_the_diagram_beside_it(diagram, matrix):
    assert codes(check_files({diagram: DRAWN[diagram], matrix: DENIES})) == DENIED


@pytest.mark.parametrize("matrix", SHARED)
def test_a_shared_matrix_governs_its_folder(matrix):
    assert codes(check_files({"docs/a.graph.json": graph("web>stock"), matrix: DENIES})) == DENIED


def test_of_two_spellings_the_lower_applies_and_the_other_is_reported():
    files = {"a.graph.json": graph("web>stock"), "a.matrix.json": {}, "a.MATRIX.JSON": DENIES}
    report = check_files(files)
    assert set(codes(report)) == {"RULE_UNMATCHED"}


def test_a_longer_name_is_no_spelling():
    tree = memory_tree({"a.MATRIX.JSON.bak": "", "a.matrix.json/b": "", "A.matrix.json": ""})
    assert tree.in_any_case("a", ".matrix.json") is None


def test_an_overlay_hides_and_adds_spellings():
    base = memory_tree({"a.matrix.json": ""})
    tree = OverlayTree(base, {"a.MATRIX.json": b""}, removed=["a.matrix.json"])
    assert tree.spellings("a", ".matrix.json") == ["a.MATRIX.json"]


@pytest.mark.parametrize("name", ["docs/A.MATRIX.JSON", "docs/A.GRAPH.JSON", "docs"])
def test_naming_either_file_checks_the_diagram_outside_a_repository(tmp_path, name):
    folder = Folder(tmp_path)
    folder.write({"docs/A.GRAPH.JSON": graph("web>stock"), "docs/A.MATRIX.JSON": DENIES})
    assert codes(folder.report("check", name)) == DENIED


def test_the_hook_sees_a_matrix_come(repo):
    repo.commit({"A.MMD": DRAWN["docs/A.MMD"]})
    repo.stage({"A.MATRIX.JSON": DENIES})
    assert codes(repo.report("hook", "A.MATRIX.JSON")) == DENIED
    assert codes(repo.report("check", "--staged")) == DENIED


def test_deleting_a_matrix_hands_its_diagram_to_the_shared_one(repo):
    files = {"A.GRAPH.JSON": graph("web>stock"), "A.MATRIX.JSON": {}}
    repo.commit(files | {"architecture.matrix.json": DENIES})
    repo.git("rm", "--quiet", "A.MATRIX.JSON")
    assert codes(repo.report("hook")) == DENIED


def test_fmt_rewrites_a_graph(repo):
    repo.write({"X.GRAPH.JSON": {"nodes": [{"id": "web"}], "edges": []}})
    repo.archline("fmt")
    assert repo.read("X.GRAPH.JSON") == graph("web")


@pytest.mark.parametrize("hook", ["archline-check", "archline-fmt"])
def test_the_hooks_are_given_a_graph(hook):
    manifest = (PROJECT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")
    pattern = re.search(rf"- id: {hook}\n(?:  .*\n)*?  files: '(.*)'", manifest)[1]
    assert re.search(pattern, "docs/X.GRAPH.JSON")


def test_the_store_replaces_a_broken_graph_and_no_other_file(repo):
    repo.write({"X.GRAPH.JSON": "{", "X.JSON": "{"})
    rev = repo.archline("rev", "X.GRAPH.JSON").stdout.strip()
    document = {"nodes": [{"id": "web"}], "edges": []}
    Store(repo.root / "X.GRAPH.JSON").put(document, rev=rev)
    assert repo.read("X.GRAPH.JSON") == graph("web")
    with pytest.raises(ArchlineError, match="is not a graph"):
        Store(repo.root / "X.JSON").put(document, rev=rev)


def test_a_graph_is_listed_and_served(repo):
    repo.write({"X.GRAPH.JSON": graph("web")})
    graphs = Graphs(repo.session().workspace)
    assert b"X.GRAPH.JSON" in graphs.listing().body
    assert graphs.get("X.GRAPH.JSON", Preconditions()).status == 200
