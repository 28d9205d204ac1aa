import pytest

from support import graph

INSTALL = ("install", "--git-hook")

LINES = b"*.graph.json merge=archline\n.archline/baseline.json merge=archline\n"


def test_git_hook_judges_commits(repo):
    assert [repo.archline(*INSTALL).returncode for _ in range(2)] == [0, 0]
    repo.stage({"a.graph.json": graph("a>b", "b>a"), "archline/__init__.py": "raise SystemExit"})
    done = repo.run("git", "commit", "-m", "Cycle")
    assert done.returncode == 1 and "UML022" in done.output
    repo.write({"a.graph.json": graph("a>b")})
    repo.git("commit", "-am", "No cycle")


def test_git_hook_judges_a_clean_merge(repo):
    repo.commit({"a.graph.json": graph("a>b"), "src/a.py": "a = 1\n"})
    repo.git("switch", "-c", "topic")
    repo.commit({"a.graph.json": graph("a>b", {"id": "a", "refs": ["src"]})})
    repo.git("switch", "main")
    repo.git("rm", "-r", "src")
    repo.commit()
    repo.archline(*INSTALL)
    done = repo.run("git", "merge", "topic")
    assert done.returncode != 0 and "REF_UNRESOLVED" in done.output


@pytest.mark.parametrize("name", ["pre-commit", "pre-merge-commit"])
def test_never_over_another_hook(repo, name):
    repo.write({f".git/hooks/{name}": "#!/bin/sh\nmake lint\n"})
    before = sorted((repo.root / ".git/hooks").iterdir())
    done = repo.archline(*INSTALL)
    assert done.returncode == 2 and name in done.stderr
    assert repo.read(f".git/hooks/{name}") == b"#!/bin/sh\nmake lint\n"
    assert sorted((repo.root / ".git/hooks").iterdir()) == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"exec ", b"make lint && exec "),
        (b"exec ", b"exec nice "),
        (b"--staged", b"--staged --fix"),
    ],
)
def test_never_over_its_own_hook_once_extended(repo, old, new):
    repo.archline(*INSTALL)
    extended = repo.read(".git/hooks/pre-commit").replace(old, new)
    repo.write({".git/hooks/pre-commit": extended})
    assert repo.archline(*INSTALL).returncode == 2
    assert repo.read(".git/hooks/pre-commit") == extended


def test_follows_hooks_path(repo):
    repo.git("config", "core.hooksPath", "tools/hooks")
    repo.archline(*INSTALL)
    assert b"check --staged" in repo.read("tools/hooks/pre-commit")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"", LINES),
        (b"*.png binary", b"*.png binary\n" + LINES),
        (b"*.png binary\r\n", b"*.png binary\r\n" + LINES.replace(b"\n", b"\r\n")),
        (LINES.replace(b" ", b"  text "), LINES.replace(b" ", b"  text ")),
    ],
)
def test_the_merge_driver_is_installed_once(repo, before, after):
    repo.write({".gitattributes": before, "docs/notes.txt": ""})
    assert [repo.archline("install", cwd="docs").returncode for _ in range(2)] == [0, 0]
    assert repo.read(".gitattributes") == after
    assert len(repo.git("config", "--get-all", "merge.archline.driver").splitlines()) == 1
    assert not (repo.root / ".git/hooks/pre-commit").exists()


def test_attributes_that_git_cannot_read_are_left_alone(repo):
    saved = "*.png binary\r\n".encode("utf-16")  # what `>` writes in Windows PowerShell
    repo.write({".gitattributes": saved})
    done = repo.archline("install")
    assert done.returncode == 2 and "UTF-16" in done.stderr
    assert repo.read(".gitattributes") == saved
