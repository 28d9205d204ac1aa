import os
import sys

import pytest

from support import ON_PATH, Repo, graph

INSTALL = ("install", "--git-hook")

ANY_CASE = b"*.[Gg][Rr][Aa][Pp][Hh].[Jj][Ss][Oo][Nn] merge=archline\n"
LINES = b"*.graph.json merge=archline\n" + ANY_CASE + b".archline/baseline.json merge=archline\n"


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
        (LINES.replace(ANY_CASE, b"") + b"old/* -merge", LINES + b"old/* -merge"),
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


@pytest.mark.parametrize("name", ["X.GRAPH.JSON", "docs/x.Graph.json"])
def test_the_driver_is_in_force_in_any_case(repo, name):
    assert "Warning" not in repo.archline("install").output
    assert repo.git("check-attr", "merge", name).endswith(": archline\n")


@pytest.mark.parametrize(
    ("file", "line", "attribute"),
    [
        (".gitattributes", b"*.json merge=union", "merge=union"),
        ("docs/.gitattributes", b"*.json binary", "-merge"),
        (".git/info/attributes", b"* !merge", "!merge"),
    ],
)
def test_an_overriding_attribute_is_named(repo, file, line, attribute):
    repo.write({"docs/a.graph.json": graph("a"), ".gitattributes": LINES})
    repo.write({file: LINES + line})
    done = repo.archline("install")
    assert done.returncode == 0
    assert f"`{attribute}` overrides the driver" in done.output
    assert "docs/a.graph.json" in done.output


def refuses_a_cycle(repo, **options):
    repo.stage({"cycle.graph.json": graph("a>b", "b>a")})
    done = repo.run("git", "commit", "-m", "Cycle", **options)
    return done.returncode == 1 and "UML022" in done.output


def test_a_committed_hook_works_on_any_machine(repo, tmp_path):
    repo.git("config", "core.hooksPath", ".githooks")
    assert [repo.archline(*INSTALL).returncode for _ in range(2)] == [0, 0]
    assert os.fsencode(sys.executable) not in repo.read(".githooks/pre-commit")
    repo.git("add", ".")
    repo.commit()
    assert refuses_a_cycle(repo, env={"PATH": os.defpath})

    repo.git("clone", "--config=core.hooksPath=.githooks", ".", tmp_path / "colleague")
    assert refuses_a_cycle(Repo(tmp_path / "colleague"), env=ON_PATH)


def test_a_hooks_folder_that_links_into_the_working_tree(repo):
    (repo.root / ".git/hooks").rename(repo.root / "tools")
    (repo.root / ".git/hooks").symlink_to("../tools")
    repo.archline(*INSTALL)
    assert os.fsencode(sys.executable) not in repo.read("tools/pre-commit")
    assert refuses_a_cycle(repo)


@pytest.fixture
def husky(repo):
    """git runs generated stubs, and each hands over to its namesake one level up."""
    repo.git("config", "core.hooksPath", ".husky/_")
    repo.write({".husky/_/pre-commit": "#!/bin/sh\nexec sh -e .husky/pre-commit\n"})
    (repo.root / ".husky/_/pre-commit").chmod(0o755)
    return repo


def test_under_husky_the_hook_goes_where_it_is_kept(husky):
    assert "Installed .husky/pre-commit." in husky.archline(*INSTALL).output
    husky.git("config", "--unset", "archline.python")
    assert refuses_a_cycle(husky, env=ON_PATH)


def test_under_husky_the_users_own_hook_is_named(husky):
    husky.write({".husky/pre-commit": "npm test\n"})
    done = husky.archline(*INSTALL)
    assert done.returncode == 2 and ".husky/pre-commit is another" in done.stderr


@pytest.mark.parametrize(
    ("script", "config"),
    [
        ('call_lefthook run "pre-commit"', "lefthook.yml"),
        ("# File generated by pre-commit", ".pre-commit-config.yaml"),
    ],
)
def test_a_generated_hook_is_not_the_place_to_edit(repo, script, config):
    repo.write({".git/hooks/pre-commit": script})
    done = repo.archline(*INSTALL)
    assert done.returncode == 2 and config in done.stderr


@pytest.mark.parametrize("file", ["lefthook.yml", ".husky/pre-commit"])
def test_a_manager_that_is_not_installed_yet(repo, file):
    repo.write({file: ""})
    done = repo.archline(*INSTALL)
    assert done.returncode == 0 and "Warning" in done.output and file in done.output


@pytest.mark.parametrize("place", ["elsewhere", "repo/hooks"])
def test_never_into_the_hooks_of_every_repository(repo, tmp_path, place):
    config = tmp_path / "config"
    config.write_text(f"[core]\nhooksPath = {tmp_path / place}\n")
    done = repo.archline(*INSTALL, env={"GIT_CONFIG_GLOBAL": str(config)})
    assert done.returncode == 2 and "may share" in done.stderr
    assert not (tmp_path / place).exists()


def test_from_a_linked_worktree(repo, tmp_path):
    repo.commit({"NOTES": ""})
    repo.git("worktree", "add", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    assert linked.archline(*INSTALL).returncode == 0
    assert refuses_a_cycle(linked) and refuses_a_cycle(repo)


def test_git_hook_judges_an_octopus_merge(repo):
    """git merges as text there, whatever the attributes say."""
    repo.archline(*INSTALL)
    repo.git("add", ".")
    repo.commit({"a.graph.json": graph("e", "a>b", "b>c")})
    for branch, files in (("one", {"NOTES": ""}), ("two", {"a.graph.json": graph("a>b", "b>c")})):
        repo.git("switch", "-c", branch, "main")
        repo.commit(files)
    repo.git("switch", "main")
    repo.commit({"a.graph.json": graph("e", "a>b", "b>c", "c>e")})
    done = repo.run("git", "merge", "one", "two")
    assert done.returncode != 0 and "Not committing merge" in done.output
