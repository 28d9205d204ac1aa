import os

import pytest

from archline.hooks.git.process import Git, GitError


def test_a_git_without_a_variable_leaves_the_first_as_it_was(repo, tmp_path):
    repo.stage({"a.txt": "A\n"})
    git = Git(str(repo.root), {**os.environ, "GIT_INDEX_FILE": str(tmp_path / "empty-index")})
    assert git.without_variable("GIT_INDEX_FILE").fields("ls-files", "-z") == ["a.txt"]
    assert git.fields("ls-files", "-z") == []


def test_a_failure_names_the_command_and_not_its_options(repo):
    git = Git(str(repo.root), os.environ)
    with pytest.raises(GitError, match=r"^git log failed: fatal: "):
        git.text("-c", "log.follow=false", "log", "no-such-commit", "--")


def test_reading_goes_on_after_what_is_no_blob(repo):
    repo.commit({"folder/a.txt": "A\n"})
    git = Git(str(repo.root), os.environ)
    for name in ("HEAD:folder", "HEAD:nowhere"):
        with pytest.raises(FileNotFoundError):
            git.blob(name, "a.txt")
        assert git.blob("HEAD:folder/a.txt", "a.txt") == b"A\n"
