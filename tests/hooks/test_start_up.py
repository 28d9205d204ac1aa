"""What the hook imports is most of what it costs. Raising a ceiling here is a decision."""

import sys

import pytest

from support import graph

_PROGRAM = """\
import sys
import orjson, subprocess, typing, xxhash  # what any run needs, with all that they bring along
before = set(sys.modules)
from archline.cli import main
try:
    main()
finally:
    print(*sorted(set(sys.modules) - before))
"""
STANDARD = set("__future__ bisect _bisect contextlib fcntl gc importlib".split())
STANDARD.add("importlib.machinery")
STANDARD.add("platform")  # entry.py's stand-in, on a Python whose `uuid` does not import it
NOT_FOR_A_GRAPH = """
canonical.jsontext.exact canonical.merge checker.notations.mermaid checker.notations.plantuml
checker.languages.python checker.rules.code checker.views checker.refactor cli.commands server
""".split()
NOT_FOR_AN_UNRELATED_FILE = [
    *NOT_FOR_A_GRAPH,
    "canonical.format",
    "canonical.stale",
    "hooks.stale",
    "checker.constraints",
    "checker.engine",
    "checker.model",
]


@pytest.mark.parametrize(
    ("staged", "most_modules", "denied"),
    [("notes.txt", 60, NOT_FOR_AN_UNRELATED_FILE), ("a.graph.json", 131, NOT_FOR_A_GRAPH)],
    ids=["an unrelated file", "a graph"],
)
def test_what_the_hook_imports(repo, staged, most_modules, denied):
    parts = ({"id": "a", "refs": ["src"]}, "a>b")
    matrix = {"rules": [{"id": "R", "source": "b", "deny": ["a"]}]}
    repo.commit({"a.graph.json": graph(*parts), "a.matrix.json": matrix, "src/a.py": "pass\n"})
    repo.stage({staged: graph(*parts, title="Shop")})
    repo.archline("hook")  # fills the cache, as any earlier commit has
    done = repo.run(sys.executable, "-P", "-c", _PROGRAM, "hook", staged)
    assert done.returncode == 0, done.output
    loaded = set(done.stdout.split())
    own = {name for name in loaded if name.partition(".")[0] == "archline"}
    assert len(own) <= most_modules
    assert own.isdisjoint(f"archline.{name}" for name in denied)
    assert loaded - own <= STANDARD


_ANNOTATIONS = """\
import sys, typing
def note(event, arguments):
    if event == "compile" and sys._getframe(1).f_globals is vars(typing):
        print("compiled", arguments[0])
sys.addaudithook(note)
from archline.cli import main
main()
"""


def test_no_named_tuple_has_a_string_for_an_annotation(repo):
    """The first one starts Python's compiler, which is a fifteenth of a hook's time."""
    diagram = graph({"id": "a", "refs": ["src"]}, "a>b", archline={"reconcile": True})
    matrix = {"rules": [{"id": "R", "source": "b", "deny": ["a"]}]}
    repo.commit({"a.graph.json": diagram, "a.matrix.json": matrix, "src/a.py": "import os\n"})
    repo.stage({"src/a.py": "import sys\n"})
    done = repo.run(sys.executable, "-P", "-c", _ANNOTATIONS, "hook")
    assert (done.returncode, done.output) == (0, "")


def test_a_commit_that_affects_no_diagram_loads_no_json(repo):
    repo.commit({"a.graph.json": graph("a>b"), "a.matrix.json": {"rules": []}})
    repo.stage({"notes.txt": "Notes\n"})
    repo.archline("hook")
    imported = repo.archline("hook", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
    assert "xxhash" in imported and {"orjson", "json"}.isdisjoint(imported)
