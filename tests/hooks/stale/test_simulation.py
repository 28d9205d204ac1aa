from archline.canonical.stale import detect
from archline.canonical.stale.revisions import SAVE, Origin, Revision
from stale_simulation import COMMIT_KINDS, simulate, total
from support import graph


def test_stale_saves_are_reported_and_ordinary_commits_pass():
    tally = simulate(30)
    visible = ["stale, edits elsewhere"]
    assert total(tally, visible) > 40
    assert total(tally, visible, ["error", "warning"]) == total(tally, visible)
    assert total(tally, COMMIT_KINDS, ["error"]) < total(tally, COMMIT_KINDS) / 100


def test_comparing_lines_changes_no_verdict(monkeypatch):
    quick = simulate(4)
    monkeypatch.setattr(detect, "possible_bases", lambda earlier, *_: range(len(earlier)))
    assert simulate(4) == quick


def test_an_ordinary_edit_parses_no_revision():
    timeline = [revision_with_nodes(Origin("commit"), count) for count in range(10, 31)]
    timeline.append(revision_with_nodes(SAVE, 31))
    assert list(detect.stale_saves(timeline)) == []
    assert not any("document" in vars(revision) for revision in timeline)


def revision_with_nodes(origin, count):
    ids = [f"n{number}" for number in range(count)]
    return Revision(origin, lambda: graph(*ids))
