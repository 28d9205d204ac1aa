import runpy

from archline.canonical.stale import detect as staleness
from archline.canonical.stale.revisions import SAVE, Revision, Step
from support import PROJECT, graph

SIMULATION = runpy.run_path(str(PROJECT / "benchmarks" / "stale_saves.py"))
simulate, total = SIMULATION["simulate"], SIMULATION["total"]


def test_stale_saves_are_reported_and_ordinary_commits_pass():
    tally, ordinary = simulate(30), tuple(SIMULATION["COMMIT_KINDS"])
    visible = ("stale, edits elsewhere",)
    assert total(tally, visible, "error", "warning") == total(tally, visible) > 40
    assert total(tally, ordinary, "error") < total(tally, ordinary) / 100


def test_comparing_lines_changes_no_verdict(monkeypatch):
    quick = simulate(4)
    monkeypatch.setattr(staleness, "possible_bases", lambda earlier, *_: range(len(earlier)))
    assert simulate(4) == quick


def test_an_ordinary_edit_parses_no_revision():
    contents = [graph(*(f"n{n}" for n in range(size))) for size in range(10, 32)]
    steps = [Step("commit")] * 21 + [SAVE]
    timeline = [Revision(s, lambda c=c: c) for s, c in zip(steps, contents, strict=True)]
    assert list(staleness.stale_saves(timeline)) == []
    assert not any("document" in vars(revision) for revision in timeline)
