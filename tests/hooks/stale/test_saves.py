import json
import shutil
import sys

import pytest
from stale_support import AGENT, FILE, drawn, edit, severities, stale

from archline import Store
from archline.checker.rules.catalog import CODES
from archline.hooks.stale.log import log_of
from archline.hooks.stale.saves import find_stale_files
from archline.hooks.stale.timeline import timeline
from support import ON_PATH, PROJECT, Repo, graph


def test_the_finding_names_the_commit_its_records_and_both_ways_out(overwritten):
    (found,) = stale(overwritten)
    said = json.dumps(found)
    commit = overwritten.git("rev-parse", "HEAD").strip()
    assert found["severity"] == "error"
    for part in (
        commit,
        "Label a",
        "node a",
        f"archline recover {FILE}",
        f"archline accept {FILE}",
    ):
        assert part in said
    assert severities(overwritten, "hook") == ["error"]
    assert severities(overwritten, "check") == []
    assert severities(overwritten, "hook", env={"PRE_COMMIT_TO_REF": "HEAD"}) == []


@pytest.mark.parametrize(
    ("commits", "staged", "wanted"),
    [
        ([drawn(a="1")], drawn(), ["warning"]),
        ([drawn(a="1")], drawn(b="2"), ["warning"]),
        ([drawn(a="1"), drawn(a="1", c="1")], drawn(b="2"), ["error"]),
        ([drawn(a="1", c="1", d="1")], drawn(b="2"), ["error"]),
        ([drawn(a="1", c="1", d="1")], drawn(), ["warning"]),
        ([drawn(a="1", c="1")], drawn(a="1", b="2"), []),
        ([drawn(a="1")], drawn(a="2"), []),
        ([drawn(a="1"), json.loads(drawn(a="1"))], drawn(b="2"), ["warning"]),
        ([drawn("d>e", "a>e")], drawn("d>f", "a>f"), []),
        ([drawn("d>e", "a>e")], drawn("d>f"), ["error"]),
        ([b"broken", drawn(a="1")], drawn(b="2"), ["warning"]),
        ([drawn({"id": "a", "refs": ["x"]})], drawn({"id": "a", "refs": ["y"]}), ["warning"]),
    ],
)
def test_one_author(started, commits, staged, wanted):
    for content in commits:
        started.commit({FILE: content})
    started.stage({FILE: staged})
    assert severities(started) == wanted


def test_removing_a_node_with_an_edge_that_was_just_added_is_not_blocked(started):
    started.commit({FILE: drawn("a>d")}, "Link", *AGENT)
    started.stage({FILE: graph("a>b", "b>c")})
    assert severities(started) == ["warning"]


def test_renaming_the_neighbour_of_a_lost_node_hides_nothing(started):
    started.commit({FILE: drawn("d>e", e="Agent's")}, "Add e", *AGENT)
    started.stage({FILE: graph("a>b", "b>c", "c>x", "x>y", {"id": "y", "label": "Mine"})})
    assert severities(started) == ["error"]


def test_an_old_copy_that_undoes_a_rename_is_no_rename(started):
    started.commit({FILE: drawn().replace(b'"d"', b'"e"')}, "Rename", *AGENT)
    started.stage({FILE: drawn(a="Mine")})
    assert severities(started) == ["error"]


@pytest.mark.parametrize(("setting", "wanted"), [("off", []), ("warning", ["warning"])])
def test_severity_applies(overwritten, setting, wanted):
    overwritten.stage({"archline.toml": f'[severity]\nSTALE_REV = "{setting}"\n'})
    assert severities(overwritten) == wanted


def test_neither_fixing_nor_a_later_write_launders_it(overwritten):
    overwritten.stage({FILE: json.loads(drawn(b="Mine"))})
    assert severities(overwritten, "hook", "--fix") == ["error"]
    assert overwritten.read(FILE) == drawn(b="Mine")
    edit(overwritten, "c", "label=Later")
    overwritten.git("add", FILE)
    assert severities(overwritten) == ["error"]
    assert overwritten.archline("recover", FILE).returncode == 0
    assert overwritten.read(FILE) == drawn(a="Agent's", b="Mine", c="Later")


def test_undoing_through_the_store_is_meant(started):
    started.commit({FILE: drawn(a="Agent's")}, "Label a", *AGENT)
    edit(started, "a", "--unset", "label")
    started.stage({FILE: drawn(b="Mine")})
    assert severities(started) == []


def test_uncommitted_writes_are_missed_and_recovered(started):
    edit(started, "a", "label=1")
    edit(started, "c", "label=1")
    started.write({FILE: drawn(b="Mine")})
    edit(started, "d", "label=1")
    started.git("add", FILE)
    assert severities(started) == ["error"]
    assert started.archline("recover", FILE).returncode == 0
    assert started.read(FILE) == drawn(a="1", b="Mine", c="1", d="1")
    started.git("add", FILE)
    assert severities(started) == []


def test_a_write_that_is_only_unstaged_is_not_lost(started):
    started.stage({FILE: drawn(b="Mine")})
    edit(started, "a", "label=1")
    assert severities(started) == []


def test_recover_keeps_both_and_the_commit_passes(shop, shop_files):
    path = "docs/shop.graph.json"
    old = shop_files[path]
    theirs = (b'"id":"web"', b'"id":"web","x":1.0')
    mine = (b'"id":"orders"', b'"id":"orders","y":2')
    shop.commit({path: old.replace(*theirs)}, "Move web", *AGENT)
    shop.stage({path: old.replace(*mine)})
    shop.refuses("STALE_REV")
    assert shop.archline("recover", "shop.graph.json", cwd="docs").returncode == 0
    assert shop.read(path) == old.replace(*theirs).replace(*mine)
    shop.accepts("--all")
    assert "nothing to recover" in shop.archline("recover", path).output


def test_a_conflict_keeps_both_sides(started):
    started.commit({FILE: drawn(a="Agent's", c="Kept")}, "Label", *AGENT)
    started.stage({FILE: drawn(a="Mine", b="New")})
    done = started.archline("recover", FILE)
    assert done.returncode == 1 and "node a" in done.stderr
    text = started.read(FILE).decode()
    assert all(part in text for part in ("<<<<<<<", "Agent's", "Mine", "Kept", "New"))


def test_accept_holds_for_that_content_over_that_commit(overwritten):
    assert overwritten.archline("accept", FILE).returncode == 0
    overwritten.stage({FILE: json.loads(drawn(b="Mine"))})
    assert severities(overwritten) == []
    overwritten.stage({FILE: drawn(b="Other")})
    assert severities(overwritten) == ["error"]
    overwritten.commit({FILE: drawn(a="Agent's", c="More")}, "More", *AGENT)
    overwritten.stage({FILE: drawn(b="Mine")})
    assert severities(overwritten) == ["error"]


@pytest.mark.parametrize("committed", [False, True])
def test_a_renamed_file_keeps_its_history(repo, committed):
    more = [f"d>n{n}" for n in range(20)]
    repo.commit({FILE: drawn(*more)})
    repo.commit({FILE: drawn(*more, a="Agent's")}, "Label a", *AGENT)
    repo.git("mv", FILE, "new é.graph.json")
    if committed:
        repo.commit()
    repo.stage({"new é.graph.json": drawn(*more, b="Mine")})
    assert severities(repo) == ["error"]
    assert repo.archline("recover", "new é.graph.json").returncode == 0
    assert repo.read("new é.graph.json") == drawn(*more, a="Agent's", b="Mine")


@pytest.mark.parametrize(
    "command",
    ["merge --squash side", "merge --no-ff --no-commit side", "revert --no-commit main"],
)
def test_merges_and_reverts_are_exempt(overwritten, command):
    overwritten.git("switch", "--create", "side")
    overwritten.commit()
    overwritten.git("switch", "main")
    overwritten.git(*command.split())
    assert FILE in overwritten.git("diff", "--cached", "--name-only")
    assert severities(overwritten) == []


def test_the_pre_merge_commit_stage_is_exempt(overwritten):
    overwritten.git("switch", "--create", "side")
    overwritten.commit()
    overwritten.git("switch", "main")
    hook = ".git/hooks/pre-merge-commit"
    overwritten.write({hook: f"#!/bin/sh\ntouch ran\n'{sys.executable}' -P -m archline hook\n"})
    (overwritten.root / hook).chmod(0o755)
    overwritten.git("merge", "--no-ff", "side")
    assert (overwritten.root / "ran").exists()


def test_a_linked_worktree(overwritten, tmp_path):
    overwritten.git("worktree", "add", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    linked.stage({FILE: drawn(b="Mine")})
    assert severities(linked) == ["error"]
    assert linked.archline("accept", FILE).returncode == 0
    assert severities(linked) == []


@pytest.mark.parametrize(("deepest", "revisions"), [(2, 1), (3, 3), (50, 3)])
def test_the_walk_is_bounded(overwritten, monkeypatch, deepest, revisions):
    overwritten.git("restore", "--staged", FILE)
    for number in range(2):
        overwritten.commit({"notes.txt": str(number)})
    monkeypatch.setattr("archline.hooks.stale.log.MOST_COMMITS_SEARCHED", deepest)
    workspace = overwritten.session().workspace
    log = log_of(workspace.git, FILE)
    assert len(timeline(workspace, workspace.git, FILE, FILE, b"", log)) == revisions


@pytest.mark.parametrize(("example", "status"), [("bad", 1), ("good", 0)])
def test_the_examples_that_explain_shows(repo, example, status):
    shutil.copytree(PROJECT / "examples" / "shop", repo.root, dirs_exist_ok=True)
    repo.git("add", ".")
    repo.commit()
    steps = getattr(CODES["STALE_REV"], example).replace("$ ", "")
    done = repo.run("sh", "-ec", steps, env=ON_PATH)
    assert (done.returncode, "STALE_REV" in done.output) == (status, bool(status)), done.output


@pytest.fixture
def written(started):
    """Three store writes that are not committed."""
    for name in "acd":
        edit(started, name, "label=1")
    return started


@pytest.mark.parametrize("steps", [["checkout -b side"], ["mv"], ["mv", "commit -m Move"]])
def test_a_new_branch_or_name_hides_no_write(repo, steps):
    more = [f"d>n{n}" for n in range(20)]
    name = FILE
    repo.commit({FILE: drawn(*more)})
    edit(repo, "a", "label=1")
    for step in steps:
        if step == "mv":
            name = "new.graph.json"
            repo.git("mv", FILE, name)
        else:
            repo.git(*step.split())
    assert repo.archline("node", "set", name, "c", "label=1").returncode == 0
    repo.stage({name: drawn(*more, b="Mine")})
    assert severities(repo) == ["error"]
    assert repo.archline("recover", name).returncode == 0
    assert repo.read(name) == drawn(*more, a="1", b="Mine", c="1")


@pytest.mark.parametrize("committed", [False, True])
def test_many_later_writes_do_not_push_a_stale_save_out(started, committed):
    if committed:
        started.commit({FILE: drawn(a="1", c="1")}, "Label", *AGENT)
    else:
        edit(started, "a", "label=1")
        edit(started, "c", "label=1")
    started.write({FILE: drawn(b="Mine")})
    store = Store(started.root / FILE)
    for number in range(70):
        store.edit(lambda loaded, number=number: loaded.update(version=number))
    started.git("add", FILE)
    assert len(store.history.writes()) == 64
    assert severities(started) == ["error"]
    assert started.archline("recover", FILE).returncode == 0
    assert store.get().graph == json.loads(drawn(a="1", b="Mine", c="1")) | {"version": 69}


@pytest.mark.parametrize("committed", [False, True])
def test_recover_works_once_the_save_is_committed(started, committed):
    edit(started, "a", "label=1")
    if committed:
        started.git("commit", "-am", "Label a")
    started.stage({FILE: drawn(b="Mine")})
    started.commit()
    edit(started, "c", "label=Later")
    assert "recovered node a" in started.archline("recover", FILE).output
    assert started.read(FILE) == drawn(a="1", b="Mine", c="Later")
    assert "nothing to recover" in started.archline("recover", FILE).output
    started.git("add", FILE)
    assert severities(started) == []


@pytest.mark.parametrize(
    ("steps", "wanted"),
    [
        (["stash"], []),
        (["stash", "stash pop"], ["error"]),
        (["checkout -b side", "commit -am Label", "checkout main"], []),
    ],
)
def test_writes_that_git_holds_elsewhere_are_not_lost(written, steps, wanted):
    for step in steps:
        written.git(*step.split())
    written.stage({FILE: drawn(b="Mine")})
    assert severities(written) == wanted


@pytest.mark.parametrize("restored", [False, True])
@pytest.mark.parametrize("env", [{}, {"GIT_GLOB_PATHSPECS": "1"}], ids=["plain", "globs"])
def test_the_index_shows_a_restore(written, restored, env):
    hook = ".git/hooks/pre-commit"
    written.write({hook: f"#!/bin/sh\n'{sys.executable}' -P -m archline hook\n"})
    (written.root / hook).chmod(0o755)
    if restored:
        written.git("restore", FILE)
    written.write({FILE: drawn(b="Mine")})
    done = written.run("git", "commit", "-am", "Mine", env=env)
    assert (done.returncode == 0, "STALE_REV" in done.output) == (restored, not restored)


def test_a_second_attempt_after_a_restore_passes(written):
    written.git("restore", FILE)
    edit(written, "b", "label=2")
    written.git("add", FILE)
    assert severities(written) == []


def test_without_links_a_restore_is_named_as_a_cause(written):
    for link in written.root.glob(".git/archline/history/*/*.link"):
        link.unlink()
    written.git("restore", FILE)
    written.stage({FILE: drawn(b="Mine")})
    (found,) = stale(written)
    assert "undoes 3 uncommitted writes, in" in found["message"]
    assert "git restore" in json.dumps(found)


def test_an_abandoned_squash_exempts_nothing(started):
    started.commit({FILE: drawn(a="Agent's")}, "Label a", *AGENT)
    started.git("switch", "--create", "side")
    started.commit({FILE: drawn(a="Agent's", c="Side")})
    started.git("switch", "main")
    started.git("merge", "--squash", "side")
    started.git("restore", "--staged", "--worktree", FILE)
    assert (started.root / ".git/SQUASH_MSG").exists()
    started.stage({FILE: drawn(b="Mine")})
    assert severities(started) == ["error"]


def test_an_ordinary_edit_is_passed_by_its_lines(repo, monkeypatch):
    repo.commit({FILE: drawn()})
    edit(repo, "a", "label=First")
    repo.git("commit", "-qam", "Label a")
    repo.stage({FILE: drawn(a="First", b="Second")})
    monkeypatch.delattr("archline.hooks.stale.verdict.stale_file")
    session = repo.session()
    workspace = session.workspace
    with session.working_project() as project:
        assert list(find_stale_files(workspace, workspace.git, project, {FILE: FILE})) == []
