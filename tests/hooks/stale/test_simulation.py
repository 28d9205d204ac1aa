import pytest

from archline.canonical.stale import detect
from archline.canonical.stale.revisions import SAVE, Origin, Revision
from stale_simulation import history
from stale_simulation.history import COMMIT_KINDS, History
from stale_simulation.losses import STALE_KINDS
from stale_simulation.memory import InMemory
from stale_simulation.real import InGit
from support import graph


def simulate(histories):
    return [outcome for seed in range(histories) for outcome in History(seed, InMemory()).play()]


def share_blocked(outcomes, kinds):
    verdicts = [outcome.verdict for outcome in outcomes if outcome.kind in kinds]
    assert len(verdicts) > 50
    return verdicts.count("error") / len(verdicts)


def test_stale_saves_are_blocked_and_ordinary_commits_pass():
    """The sample is small, so the bounds are wide. The benchmark has the figures."""
    outcomes = simulate(30)
    assert share_blocked(outcomes, STALE_KINDS) > 0.8
    assert share_blocked(outcomes, COMMIT_KINDS) < 0.02


@pytest.mark.parametrize("seed", [0, 1])
def test_real_clones_give_the_same_verdicts(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(history, "COMMITS_IN_A_HISTORY", 6)
    monkeypatch.setattr(history, "STALE_SHARE", 1)
    in_memory = History(seed, InMemory()).play()
    assert {"error", "pass"} <= {outcome.verdict for outcome in in_memory}
    assert History(seed, InGit(tmp_path)).play() == in_memory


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
