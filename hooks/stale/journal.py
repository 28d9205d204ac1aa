"""The store's writes to one graph file, as far as no commit holds them yet."""

import os
from collections.abc import Set
from functools import partial
from operator import attrgetter

from archline.canonical.base.rev import rev_of
from archline.canonical.stale.revisions import SAVE, SAVES_AFTER_WRITES, Origin, Revision
from archline.canonical.store.history import History, Write, unbroken_runs
from archline.hooks.git.process import Git
from archline.hooks.stale.commits import CommittedFile
from archline.hooks.stale.discards import not_discarded, revs_of, revs_of_blob
from archline.hooks.workspace import Workspace


class Journal:
    """The store's writes to a file, under each of the `paths` that it has had."""

    def __init__(self, workspace: Workspace, git: Git, paths: Set[str]) -> None:
        self._workspace = workspace
        self._git = git
        self._history_by_write: dict[Write, History] = {}
        for path in sorted(paths):
            history = workspace.history_of(workspace.on_disk(path))
            for write in history.writes():
                self._history_by_write[write] = history
        self._oldest_first = list(self._history_by_write)
        if len(paths) > 1:  # one history's own order is surer than the clock
            self._oldest_first.sort(key=attrgetter("time_ns"))

    def is_empty(self) -> bool:
        return not self._oldest_first

    def writes_since(
        self, commits: list[CommittedFile], path: str, saved: bytes = b""
    ) -> list[Write]:
        """The writes made on top of the last of `commits`, and not put aside since, oldest first.

        The file is now at `path`. `saved` is the save being judged, if it has been committed.
        """
        head = commits[-1]
        head_ids = {head.blob}
        if path != head.path:
            head_ids.add("")  # under a new name that is not yet committed, HEAD has none
        writes = [write for write in self._oldest_first if write.head_id in head_ids]
        if not writes:
            return []
        revs_by_commit = [revs_of_blob(self._git, commit.blob, commit.path) for commit in commits]
        writes = _since_revert(writes, revs_by_commit, self._workspace.on_disk(path))
        known = revs_of(saved).union(*revs_by_commit)
        return not_discarded(self._git, writes, {path, head.path}, head.blob, known)

    def revisions_of(self, writes: list[Write], start: CommittedFile) -> list[Revision]:
        """A revision for each of the writes that follow `start`.

        Where a write did not find the file as it had been left, a save comes before it.
        """
        if not writes:
            return []
        revisions: list[Revision] = []
        last_rev = rev_of(start.revision.read())
        for write in writes:
            history = self._history_by_write[write]
            if write.before != last_rev:
                save = SAVES_AFTER_WRITES.get(write.follows_restore, SAVE)
                revisions.append(Revision(save, partial(_recall, history, write.before)))
            origin = Origin("write", write.after)
            revisions.append(Revision(origin, partial(_recall, history, write.after)))
            last_rev = write.after
        return revisions

    def history_of(self, write: Write) -> History:
        return self._history_by_write[write]

    def steps_to(self, commit: CommittedFile, parent: CommittedFile) -> list[Revision]:
        """The revision of `parent`, and those of the writes and saves that led on to `commit`."""
        head_ids = {parent.blob}
        revs = revs_of_blob(self._git, commit.blob, commit.path)
        for write in self._oldest_first:
            if write.after in revs and write.head_id != commit.blob:
                head_ids.add(write.head_id)  # HEAD was then a commit that has since been amended
        writes = [write for write in self._oldest_first if write.head_id in head_ids]
        if not writes:
            return []
        return [parent.revision, *self.revisions_of(writes, parent)]


def _since_revert(writes: list[Write], revs_by_commit: list[set[str]], file: str) -> list[Write]:
    """The `writes` to `file`, less those that were committed and then reverted.

    After a revert HEAD has the same blob again, so those writes have the current `head_id`.
    """
    *earlier_revs, head_revs = revs_by_commit
    if head_revs not in earlier_revs:
        return writes
    reverted: set[str] = set()
    for revs in earlier_revs:
        reverted |= revs - head_revs
    start = 0
    for position, write in enumerate(writes):
        if write.after in reverted:
            start = position + 1
    if _is_untouched_since(writes[-1], file):
        # A revert would have touched it, so the last run of writes only repeats reverted work.
        start = min(start, unbroken_runs(writes)[-1].start)
    return writes[start:]


def _is_untouched_since(write: Write, file: str) -> bool:
    try:
        return os.stat(file).st_mtime_ns == write.time_ns
    except OSError:
        return False


def _recall(history: History, rev: str) -> bytes:
    """The content that had `rev`. It is empty, and so no graph, once the history has dropped it."""
    return history.recall(rev) or b""
