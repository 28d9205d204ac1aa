"""What the hook imports is most of what it costs. Adding to these lists is a decision."""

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
ANY_COMMIT = """
archline canonical canonical.document canonical.encoding canonical.errors canonical.files
canonical.rev canonical.version canonical.wording checker checker.cache checker.config checker.debt
checker.debt.policy checker.diagram checker.findings checker.globs checker.graph checker.matrix
checker.notations checker.outline checker.project checker.refs checker.report checker.reporters
checker.scan checker.scope checker.tree checker.units checking cli console hooks hooks.affected
hooks.cache hooks.change hooks.disk_trees hooks.git hooks.git_trees hooks.line_ends hooks.runs
hooks.workspace
"""
ONE_GRAPH = """
canonical.history canonical.layout canonical.reader canonical.revisions canonical.staleness
checker.case checker.judge checker.notations.graph checker.rules checker.rules.cycles
checker.rules.dependencies checker.rules.form checker.rules.kinds checker.rules.loosened
checker.rules.nodes checker.rules.refs checker.rules.registry checker.rules.tables
checker.rules.unmatched checker.ruling checker.tangles hooks.stale hooks.stale_history
"""


@pytest.mark.parametrize(
    ("staged", "allowed"),
    [("notes.txt", ANY_COMMIT), ("a.graph.json", ANY_COMMIT + ONE_GRAPH)],
    ids=["an unrelated file", "a graph"],
)
def test_what_the_hook_imports(repo, staged, allowed):
    parts = ({"id": "a", "refs": ["src"]}, "a>b")
    matrix = {"rules": [{"id": "R", "source": "b", "deny": ["a"]}]}
    repo.commit({"a.graph.json": graph(*parts), "a.matrix.json": matrix, "src/a.py": "pass\n"})
    repo.stage({staged: graph(*parts, title="Shop")})
    repo.archline("hook")  # fills the cache, as any earlier commit has
    done = repo.run(sys.executable, "-P", "-c", _PROGRAM, "hook", staged)
    assert done.returncode == 0, done.output
    loaded = set(done.stdout.split())
    own = {name for name in loaded if name.partition(".")[0] == "archline"}
    assert {name.removeprefix("archline.") for name in own} == set(allowed.split())
    assert loaded - own <= STANDARD
