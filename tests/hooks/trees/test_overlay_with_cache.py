"""An overlay over a real repository is never given what the cache has of the files under it."""

import pytest

from archline.checker.files.overlay import OverlayTree
from archline.checker.project.project import Project
from archline.checker.rules.catalog import CODES
from archline.hooks.cache import DiskCache
from archline.hooks.trees.disk import working_tree
from archline.hooks.trees.staged import StagedTree, StashedTree
from support import graph

FILES = {
    "main.py": "import old\n",
    "old.py": "import util\n",
    "util.py": "\n",
    "a.graph.json": graph({"id": "a", "refs": ["old.py"]}),
    "b.puml": "@startuml\n!include part.iuml\n[x] ..> [y]\n@enduml\n",
    "part.iuml": "[z]\n",
    "more.iuml": "[w]\n",
}
BASES = {
    "working": working_tree,
    "stashed": lambda workspace: StashedTree(workspace, workspace.git, ()),
    "staged": lambda workspace: StagedTree(workspace, workspace.git, ()),
}


@pytest.fixture(params=BASES)
def base(request, repo, workspace):
    repo.commit(FILES)
    return BASES[request.param](workspace)


@pytest.fixture
def ask(workspace):
    """Puts a question to a tree's project, with the cache that earlier questions have left."""

    def ask(tree, question):
        cache = DiskCache(workspace)
        answer = question(Project(tree, CODES, cache=cache))
        cache.save()
        return answer

    return ask


def imports(project):
    scan = project.scanner.scan(project.scanner.paths)
    return [(found.source, found.target) for found in scan.imports]


def test_a_moved_module_and_its_importer_are_scanned_as_overlaid(base, ask, repo):
    written = {"main.py": b"import new\n", "new.py": b"import util\n"}
    moved = OverlayTree(base, written, removed=["old.py"])
    for _ in ("cold", "warm"):
        assert ask(base, imports) == [("main.py", "old.py"), ("old.py", "util.py")]
        assert ask(moved, imports) == [("main.py", "new.py"), ("new.py", "util.py")]
    assert list(repo.root.glob(".git/archline/cache/imports-*"))
    assert repo.git("status", "--porcelain") == ""


def test_a_replaced_diagram_has_its_own_outline(base, ask):
    def refs(project):
        return list(project.diagrams.outline("a.graph.json").refs)

    redrawn = OverlayTree(base, {"a.graph.json": graph({"id": "a", "refs": ["util.py"]})})
    for _ in ("cold", "warm"):
        assert ask(base, refs) == ["old.py"]
        assert ask(redrawn, refs) == ["util.py"]


def test_a_diagram_that_is_left_alone_sees_its_replaced_include(base, ask):
    def includes(project):
        return sorted(project.diagrams.outline("b.puml").includes)

    overlaid = OverlayTree(base, {"part.iuml": b"!include more.iuml\n"})
    for _ in ("cold", "warm"):
        assert ask(base, includes) == ["part.iuml"]
        assert ask(overlaid, includes) == ["more.iuml", "part.iuml"]
