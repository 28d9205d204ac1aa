"""Whether git is applying other commits to a graph file, which may undo work on purpose."""

import os
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from archline.canonical.base.files import read_if_present
from archline.canonical.graph.document import SUFFIX, Document
from archline.canonical.stale.revisions import SAVE, Revision
from archline.canonical.stale.undoing import keeps_a_change
from archline.hooks.git.change import change_between
from archline.hooks.git.process import Git, tree_name

# How SQUASH_MSG starts each of the commits that `git merge --squash` brings in, newest first.
_SQUASHED_COMMIT = rb"(?m)^commit (?P<id>[0-9a-f]{40,64})\b"


class _Replay(NamedTuple):
    """A change that git is applying: the difference between two commits or trees."""

    start: str
    end: str


def is_replayed(git: Git, path: str, data: bytes) -> bool:
    """Whether `data`, which is to replace what HEAD has at `path`, comes from other commits.

    Some of git's traces outlive an abandoned attempt, and an editor can save an old copy in the
    middle of one. So where the change is known, `data` must hold some of it.
    """
    if git.is_merging() or _has(git, "REVERT_HEAD") or _is_folding_commits(git):
        return True
    if _is_in_applied_patch(git, path):
        return True
    staged = Revision(SAVE, lambda: data).document
    if staged is None:
        return False
    return any(_holds_some_of(git, replay, path, staged) for replay in _replays(git))


def _replays(git: Git) -> Iterator[_Replay]:
    squashed = _newest_squashed(git)
    if squashed:
        yield _Replay(git.answer("merge-base", "HEAD", squashed) or "HEAD", squashed)

    picked = ["CHERRY_PICK_HEAD"]
    if _has(git, "rebase-merge") or _has(git, "rebase-apply"):
        picked.append("REBASE_HEAD")  # which may outlive its rebase
    for commit in filter(git.commit_id, picked):
        parents = git.text("rev-parse", f"{commit}^@").split()
        for parent in parents or [git.empty_tree]:
            yield _Replay(parent, commit)

    # `cherry-pick --no-commit` leaves only a message, which the next commit removes, and its tree.
    if _has(git, "MERGE_MSG") and git.answer("rev-parse", "-q", "--verify", "AUTO_MERGE"):
        yield _Replay("HEAD", "AUTO_MERGE")


def _holds_some_of(git: Git, replay: _Replay, path: str, staged: Document) -> bool:
    for replayed_path in _paths_in(git, replay, path):
        before = _graph_in(git, replay.start, replayed_path) or {"nodes": []}
        after = _graph_in(git, replay.end, replayed_path)
        if after and keeps_a_change(before, after, staged):
            return True
    return False


def _paths_in(git: Git, replay: _Replay, path: str) -> list[str]:
    """The paths that the file may have in the replayed commits. git follows a rename."""
    if git.object_at(f"{replay.end}:{path}"):
        return [path]
    changed = change_between(git, replay.start, replay.end).paths
    return [other for other in changed if other.lower().endswith(SUFFIX)]


def _graph_in(git: Git, commit: str, path: str) -> Document | None:
    """None if the commit has no readable graph at `path`."""
    return Revision(SAVE, partial(git.blob, f"{commit}:{path}", path)).document


def _newest_squashed(git: Git) -> str | None:
    message = read_if_present(git.own_path("SQUASH_MSG")) or b""
    newest = re.search(_SQUASHED_COMMIT, message)
    if newest is None:
        return None
    return newest["id"].decode()


def _is_folding_commits(git: Git) -> bool:
    """Whether an interactive rebase is squashing. Its message lists no ids."""
    return _has(git, "SQUASH_MSG") and _has(git, "rebase-merge") and not _newest_squashed(git)


def _is_in_applied_patch(git: Git, path: str) -> bool:
    """Whether `git am` has stopped at a patch that changes the file."""
    if not _has(git, "rebase-apply/applying"):
        return False
    patch = tree_name(git.own_path("rebase-apply/patch"))
    rows = git.answer("apply", "--numstat", "-z", patch) or ""
    return f"\t{path}\0" in rows


def _has(git: Git, name: str) -> bool:
    return os.path.exists(git.own_path(name))
