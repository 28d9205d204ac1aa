import pytest

from support import codes, graph

CHILD = "@startuml\n' archline: parent=top.graph.json\n!include parts.txt\na --> b\n@enduml\n"


@pytest.fixture
def levels(repo):
    repo.commit({"top.graph.json": graph("a>b"), "low.puml": CHILD, "parts.txt": "[a]\n[b]\n"})
    assert repo.archline("install", "--git-hook").returncode == 0
    return repo


def test_staging_a_parent_rechecks_its_children(levels):
    levels.stage({"top.graph.json": graph("b>a")})
    refused = levels.run("git", "commit", "-m", "Turn it round")
    assert refused.returncode == 1
    assert "low.puml:4: error UML029" in refused.output


def test_deleting_a_parent(levels):
    levels.git("rm", "top.graph.json")
    assert codes(levels.report("hook")) == ["UML028_UNKNOWN_PARENT"]


def test_editing_or_deleting_an_included_file(levels):
    levels.stage({"parts.txt": "[a]\n"})
    assert codes(levels.report("hook")) == ["UML021_DANGLING_REFERENCE"]
    levels.git("rm", "-f", "parts.txt")
    assert codes(levels.report("hook")) == ["GRAPH_INVALID"]


def test_a_page_is_judged_when_its_ref_moves_and_not_otherwise(repo):
    page = "```mermaid\ngraph LR\n%% archline: refs a=src\na --> b --> a\n```\n"
    repo.commit({"README.md": page, "src/a.py": "pass\n"})
    repo.stage({"notes.md": "Notes\n", "flow.mmd": "graph LR\na --> a\n"})
    assert codes(repo.report("hook", "notes.md", "flow.mmd")) == []
    repo.git("mv", "src", "lib")
    assert codes(repo.report("hook")) == ["REF_UNRESOLVED"]


def test_a_parent_that_is_excluded_still_holds_its_children(levels):
    levels.commit({"archline.toml": 'exclude = ["top.graph.json"]'})
    levels.stage({"top.graph.json": graph("b>a")})
    assert set(codes(levels.report("hook"))) == {"UML029_REFINEMENT_VIOLATION"}
