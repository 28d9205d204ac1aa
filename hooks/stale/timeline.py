"""A graph file's timeline: its recent commits, the store's writes since, and what is saved now."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from archline.canonical.stale.revisions import SAVE, Revision
from archline.hooks.git.process import Git
from archline.hooks.stale.commits import CommittedFile, commits_in, from_unknown_commit
from archline.hooks.stale.journal import Journal
from archline.hooks.stale.log import LogEntry
from archline.hooks.stale.restores import saves_after_writes
from archline.hooks.workspace import Workspace


def timeline(
    workspace: Workspace, git: Git, path: str, old_path: str, data: bytes, log: Sequence[LogEntry]
) -> list[Revision]:
    """The revisions of the file at `path`, oldest first, ending in `data`.

    HEAD has the file at `old_path`, which is what the `log` is of.
    """
    commits = commits_in(git, log)
    saved = Revision(SAVE, lambda: data)
    paths = {commit.path for commit in commits} | {path, old_path}
    journal = Journal(workspace, git, paths)
    if journal.is_empty():
        return [*_revisions_of(commits), saved]
    if not commits:
        # The file last changed long ago, but the writes need something to start from.
        blob = git.blob_in_head(old_path)
        if not blob:
            return [saved]
        commits = [from_unknown_commit(git, old_path, blob)]
    for parent, commit in pairwise(commits):
        commit.revision.steps = partial(journal.steps_to, commit, parent)

    writes = journal.writes_since(commits, path)
    if not writes:
        return [*_revisions_of(commits), saved]
    revisions = _revisions_of(commits) + journal.revisions_of(writes, commits[-1])
    if revisions[-1].read() == data:
        return revisions
    history = journal.history_of(writes[-1])
    for save in saves_after_writes(git, history, path, workspace.on_disk(path), data):
        if save.read() != revisions[-1].read():
            revisions.append(save)
    return revisions


def with_last_commit_as_save(
    workspace: Workspace, git: Git, log: Sequence[LogEntry], revisions: list[Revision]
) -> list[Revision]:
    """The timeline `revisions`, with the file's last commit as the hook saw it: not yet made.

    A warning lets a stale save be committed, and only saves are judged. This brings it back.
    """
    commits = commits_in(git, log)
    if len(commits) < 2:
        return revisions
    *earlier, last = commits
    if last.revision.origin.kind == "merge":
        return revisions

    data = last.revision.read()
    journal = Journal(workspace, git, {commit.path for commit in commits})
    writes = journal.writes_since(earlier, last.path, saved=data)
    until_last = revisions[: len(earlier)] + journal.revisions_of(writes, earlier[-1])
    if until_last[-1].read() != data:
        until_last.append(Revision(SAVE, last.revision.read))
    since_last = revisions[len(commits) :]
    return until_last + since_last


def _revisions_of(commits: list[CommittedFile]) -> list[Revision]:
    return [commit.revision for commit in commits]
