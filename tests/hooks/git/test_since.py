"""`--since` on a branch with no commit yet."""

import pytest

from support import graph

COMMANDS = pytest.mark.parametrize("command", ["hook", "check", "check --staged", "review"])


@COMMANDS
@pytest.mark.parametrize("ref", ["HEAD", "main"])
def test_a_first_commit_is_all_new(repo, command, ref):
    arguments = (*command.split(), "--since", ref, "--policy", "strict")
    repo.stage({"a.graph.json": graph("a>b"), "a.matrix.json": {"rules": []}})
    assert repo.archline(*arguments).returncode == 0
    repo.stage({"a.graph.json": graph("a>b", "b>a")})
    done = repo.archline(*arguments)
    assert done.returncode == 1 and "UML022" in done.output


@COMMANDS
def test_an_orphan_branch_inherits_no_debt(repo, command):
    repo.commit({"a.graph.json": graph("a>b", "b>a")})
    repo.git("checkout", "--orphan", "pages")
    for ref in ("HEAD", "main"):
        done = repo.archline(*command.split(), "--since", ref)
        assert done.returncode == 1 and "UML022" in done.output


def test_an_unknown_ref_is_still_an_error(repo):
    repo.stage({"a.graph.json": graph("a>b")})
    done = repo.archline("hook", "--since", "mian")
    assert done.returncode == 2 and "git knows no commit mian" in done.stderr
