"""Commits that git is applying undo work on purpose. An old copy saved meanwhile does not."""

import pytest

from support import findings, graph

FILE = "shop.graph.json"
AGENT = ("--author", "Agent <agent@example.com>")
STOPPED = pytest.mark.parametrize(
    "script",
    [
        "git cherry-pick main",
        "git cherry-pick --no-commit main",
        "git rebase release main",
        "git rebase --apply release main",
        "git format-patch -1 --stdout main | git am --3way",
    ],
)


def drawn(**labels):
    return graph("a>b", "b>c", *({"id": name, "label": label} for name, label in labels.items()))


def stop_at_conflict(repo, script, picked, moved_to=None):
    """On `release`, apply a commit of `main` that holds `picked` and conflicts in NOTES."""
    repo.commit({FILE: drawn(), "NOTES": "start\n"})
    repo.commit({FILE: drawn(a="Draft")}, "Label", *AGENT)
    repo.git("branch", "release")
    repo.commit({**picked, "NOTES": "main\n"})
    repo.git("switch", "release")
    if moved_to:
        repo.git("mv", FILE, moved_to)
    repo.commit({"NOTES": "release\n"})
    assert repo.run("sh", "-c", script).returncode != 0
    repo.stage({"NOTES": "both\n"})


def is_stale(repo):
    return bool(findings(repo.report("check", "--staged"), "STALE_REV"))


@STOPPED
def test_a_replayed_undoing_is_no_stale_save(repo, script):
    stop_at_conflict(repo, script, {FILE: drawn(b="Tidy")})
    assert repo.read(FILE) == drawn(b="Tidy")
    assert not is_stale(repo)


@STOPPED
def test_an_old_copy_saved_meanwhile_is_one(repo, script):
    stop_at_conflict(repo, script, {})
    repo.stage({FILE: drawn(c="Mine")})
    assert is_stale(repo)


def test_a_pick_follows_a_rename(repo):
    stop_at_conflict(repo, "git cherry-pick main", {FILE: drawn(b="Tidy")}, "new.graph.json")
    assert repo.read("new.graph.json") == drawn(b="Tidy")
    assert not is_stale(repo)


@pytest.mark.parametrize("operation", ["cherry-pick", "revert"])
def test_the_hook_lets_it_continue(repo, operation):
    stop_at_conflict(repo, "git cherry-pick main", {FILE: drawn(b="Tidy")})
    repo.archline("install", "--git-hook")
    if operation == "revert":
        repo.git("cherry-pick", "--continue")
        repo.commit({"NOTES": "later\n"})
        assert repo.run("git", "revert", "HEAD~").returncode == 1
        repo.stage({"NOTES": "settled\n"})
    repo.git(operation, "--continue")
