"""Store writes that were restored away or left unstaged are not lost. Those saved over are."""

import json
import os

import pytest
from stale_support import AGENT, FILE, drawn, edit, severities

DRAGGED = drawn({"id": "b", "x": 9})


@pytest.fixture
def written(started):
    """Two store writes that are not committed."""
    edit(started, "a", "label=1")
    edit(started, "c", "label=1")
    return started


def save_by_renaming(repo, content):
    repo.write({"saving": content})
    os.replace(repo.root / "saving", repo.root / FILE)


def save_in_place(repo, content):
    repo.write({FILE: content})


def after_a_moment(repo, command):
    """Run git, and let the file system's clock move on, as it does before a person's next edit."""
    repo.git(*command.split())
    wait_a_moment(repo)


def wait_a_moment(repo):
    clock = repo.root / ".git" / "clock"
    clock.touch()
    then = clock.stat().st_mtime_ns
    while clock.stat().st_mtime_ns == then:
        clock.touch()


SAVES = pytest.mark.parametrize("save", [save_in_place, save_by_renaming])


@SAVES
def test_an_old_copy_saved_over_writes(written, save):
    save(written, drawn(b="Mine"))
    written.git("add", FILE)
    assert severities(written) == ["error"]


@SAVES
@pytest.mark.parametrize("command", [f"restore {FILE}", "checkout -- .", "reset --hard"])
def test_an_edit_after_a_restore(written, command, save):
    after_a_moment(written, command)
    save(written, DRAGGED)
    written.git("add", FILE)
    assert severities(written) == []
    written.write({FILE: drawn({"id": "b", "x": 10})})
    assert severities(written) == []
    edit(written, "d", "label=Later")
    written.git("add", FILE)
    assert severities(written) == []


def test_an_edit_after_a_rename_was_restored(written):
    written.archline("node", "rename", FILE, "b", "bee")
    after_a_moment(written, f"restore {FILE}")
    written.stage({FILE: DRAGGED})
    assert severities(written) == []


def test_a_rename_after_a_restore_and_an_edit(written):
    after_a_moment(written, f"restore {FILE}")
    written.write({FILE: DRAGGED})
    written.archline("node", "rename", FILE, "d", "depot")
    written.git("add", FILE)
    assert severities(written) == []


def save_twice(repo):
    """As an editor does that saves by itself, and never writes into the file."""
    for label in ("Mine", "Mine again"):
        wait_a_moment(repo)
        save_by_renaming(repo, drawn(b=label))
    wait_a_moment(repo)


@pytest.mark.parametrize("writes_again", [False, True])
def test_an_old_copy_saved_twice_is_no_restore(written, writes_again):
    save_twice(written)
    if writes_again:
        edit(written, "d", "label=Later")
    written.git("add", FILE)
    assert severities(written) == ["error"]


@pytest.mark.parametrize("moved_away", [False, True], ids=["by sed -i", "as a backup"])
def test_an_old_copy_saved_once_the_stores_file_is_gone(written, moved_away):
    if moved_away:
        os.replace(written.root / FILE, written.root.parent / "backup")
    else:
        save_by_renaming(written, drawn(a="1", c="1", d="By hand"))
    wait_a_moment(written)
    save_in_place(written, DRAGGED)
    wait_a_moment(written)
    written.git("add", FILE)
    assert severities(written) == ["error"]


@pytest.mark.parametrize("writes_again", [False, True])
def test_it_is_a_warning_if_git_has_run_since_the_writes(written, writes_again):
    written.git("add", FILE)
    save_twice(written)
    if writes_again:
        edit(written, "d", "label=Later")
    written.git("add", FILE)
    assert severities(written) == ["warning"]


def test_one_more_save_does_not_lift_a_refusal(written):
    for label in ("Mine", "Mine again", "Mine once more"):
        save_by_renaming(written, drawn(b=label))
        after_a_moment(written, f"add {FILE}")
        assert severities(written) == ["error"]
    after_a_moment(written, "reset --hard")
    written.stage({FILE: drawn(d="Something else")})
    assert "error" not in severities(written)


def test_a_restore_to_what_was_staged(written):
    written.git("add", FILE)
    edit(written, "d", "label=1")
    written.git("restore", FILE)
    assert severities(written) == []
    edit(written, "b", "label=Later")
    written.git("add", FILE)
    assert severities(written) == []


def test_a_restore_excuses_no_commit_that_is_undone(started):
    started.commit({FILE: drawn(a="Agent's")}, "Label a", *AGENT)
    edit(started, "a", "label=Second")
    after_a_moment(started, f"restore {FILE}")
    started.stage({FILE: drawn(b="Mine")})
    assert severities(started) == ["error"]


def test_an_old_copy_is_not_hidden_by_later_saves(written):
    written.write({FILE: drawn()})
    for label in ("Mine", "Mine again"):
        save_by_renaming(written, drawn(b=label))
        after_a_moment(written, f"add {FILE}")
    assert severities(written) == ["error"]


def test_another_layout_after_what_may_be_a_restore_is_a_warning(written):
    after_a_moment(written, f"restore {FILE}")
    written.stage({FILE: json.loads(drawn(b="Mine"))})
    assert severities(written) == ["warning"]


def test_recover_brings_back_what_only_looked_restored(written):
    for label in ("Mine", "Mine again"):
        save_by_renaming(written, drawn(b=label))
        after_a_moment(written, f"add {FILE}")
    assert written.archline("recover", FILE).returncode == 0
    assert written.read(FILE) == drawn(a="1", b="Mine again", c="1")


@pytest.mark.parametrize("is_stashed", [False, True], ids=["on disk", "as pre-commit stashes"])
@pytest.mark.parametrize("by_hand_too", [False, True])
def test_writes_that_are_left_unstaged(started, is_stashed, by_hand_too):
    started.write({FILE: DRAGGED})
    after_a_moment(started, f"add {FILE}")
    if by_hand_too:
        started.write({FILE: DRAGGED.replace(b'"id":"d"', b'"id":"d","label":"Hand"')})
    edit(started, "a", "label=1")
    edit(started, "c", "label=1")
    if is_stashed:
        started.git("checkout", "--", ".")
    assert severities(started) == []


def test_a_hand_edit_that_is_staged_without_the_writes_before_it(written):
    both = drawn(a="1", b="Mine", c="1")
    written.write({FILE: both})
    blob = written.git("hash-object", "-w", "--stdin", input=drawn(b="Mine")).strip()
    after_a_moment(written, f"update-index --cacheinfo 100644,{blob},{FILE}")  # as `add -p` does
    assert severities(written) == []
    written.git("checkout", "--", ".")
    assert severities(written, "hook") == []


def test_unstaged_edits_do_not_hide_a_staged_old_copy(written):
    written.stage({FILE: drawn(b="Mine")})
    written.write({FILE: drawn(b="Mine", d="Unstaged")})
    assert severities(written) == ["error"]
    written.git("checkout", "--", ".")
    assert severities(written, "hook") == ["error"]


def test_what_is_recovered_has_to_be_staged(written):
    written.stage({FILE: drawn(b="Mine")})
    written.archline("recover", FILE)
    assert severities(written) == ["error"]


def test_a_write_after_accept_does_not_bring_the_finding_back(written):
    written.write({FILE: drawn(b="Mine")})
    written.archline("accept", FILE)
    edit(written, "d", "label=Later")
    written.git("add", FILE)
    assert severities(written) == []


def test_rows_that_need_no_flag_are_as_the_first_release_reads_them(written):
    (journal,) = written.root.glob(".git/archline/history/*/journal")
    assert [len(row) for row in json.loads(journal.read_bytes())] == [4, 4]


@pytest.fixture
def reverted(started):
    """Two store writes, each of which was committed and then reverted."""
    for node in "ac":
        edit(started, node, "label=1")
        started.git("commit", "-am", f"Label {node}")
        started.git("revert", "--no-edit", "HEAD")
    return started


def test_an_edit_after_writes_were_reverted(reverted):
    reverted.stage({FILE: drawn(b="Mine")})
    assert severities(reverted) == []


@pytest.mark.parametrize("nodes", ["a", "c", "ab"])
def test_reverted_work_that_the_store_writes_again(reverted, nodes):
    for node in nodes:
        edit(reverted, node, "label=1")
    reverted.git("add", FILE)
    assert severities(reverted) == []
