"""The recent revisions of one graph file, and a journal of the store's writes to it.

It only ever helps, so a history that cannot be written or is damaged counts as empty.
"""

import contextlib
import json
import os
import re
import time
from itertools import pairwise
from typing import Literal, NamedTuple

from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.files import read_file, replace_file, write_atomically
from archline.canonical.base.rev import rev_of
from archline.canonical.store.last_written import LastWritten

NEW = "new"  # the rev of a file that does not exist
MOST_REVISIONS = 64
MOST_BYTES = 64 * 1024 * 1024
_KEPT_AT_ANY_SIZE = 2
_HOUR_SECONDS = 3600
_ABANDONED_AFTER_SECONDS = 30 * 24 * _HOUR_SECONDS
_OWNER_ONLY = 0o600  # the graph itself may be private
_JOURNAL = "journal"
_REV = re.compile(r"[0-9a-f]{16}")

# Whether git has restored the file since the last write.
Restored = Literal["no", "perhaps", "yes"]


class Write(NamedTuple):
    """One row of the journal, which stores the fields in this order."""

    before: str  # a rev, or "new"
    after: str
    head_id: str  # of the file as last committed, which tells what commit the write came after
    time_ns: int = 0  # the file's modification time, once written
    follows_restore: Restored = "no"


class History:
    """The history of the file `path`, in a folder of its own under `parent`.

    `index` is the name of git's index, which shows whether git has restored the file.
    """

    def __init__(self, parent: str, path: str, index: str = "") -> None:
        self._parent = parent
        self._index = index
        self._path = path
        self.folder = os.path.join(parent, rev_of(os.fsencode(os.path.realpath(path))))

    def recall(self, rev: str) -> bytes | None:
        """The bytes that the file had at `rev`, if they are still kept, and undamaged."""
        if not _REV.fullmatch(rev):
            return None
        try:
            data = read_file(os.path.join(self.folder, rev))
        except (OSError, LimitExceeded):
            return None
        if rev_of(data) != rev:
            return None
        return data

    def remember(self, data: bytes) -> None:
        """Keeps this revision as the newest, which may push out the oldest."""
        rev = rev_of(data)
        with contextlib.suppress(OSError):
            if self.recall(rev) is not None:
                os.utime(os.path.join(self.folder, rev))
                return
            self._store(rev, data)
            self._prune()
            self._delete_abandoned_histories()

    def writes(self) -> list[Write]:
        """The journal, oldest first."""
        writes = []
        try:
            rows = json.loads(read_file(os.path.join(self.folder, _JOURNAL)))
            for before, after, head_id, time_ns, *restored in rows:
                writes.append(Write(str(before), str(after), str(head_id), int(time_ns), *restored))
        except (OSError, ValueError, TypeError, OverflowError, RecursionError):
            return []
        return writes

    def replace(self, current: bytes | None, data: bytes, head_id: str) -> None:
        """Makes the file, which holds `current`, hold `data`, and adds that to the journal.

        Call it under the file's write lock. It raises what `replace_file` does.
        """
        follows_restore = self.was_restored(self._path, current)
        replace_file(self._path, data, seen=current, scratch=self.scratch())
        self.note_write(current, data, head_id, follows_restore)

    def note_write(
        self, before: bytes | None, after: bytes, head_id: str, follows_restore: Restored
    ) -> None:
        """Adds a write that was just made to the journal. Call it under the file's write lock."""
        time_ns = 0
        with contextlib.suppress(OSError):
            time_ns = os.stat(self._path).st_mtime_ns
        write = Write(rev_or_new(before), rev_of(after), head_id, time_ns, follows_restore)
        # The journal comes first, since it decides which revisions are kept.
        rows = [_row_of(each) for each in _shortened([*self.writes(), write])]
        with contextlib.suppress(OSError):
            self._store(_JOURNAL, json.dumps(rows).encode())
        if head_id:  # git restores only what it has
            LastWritten(self.folder, write.after, self._index).keep(self._path)
        if before is not None:
            self.remember(before)
        self.remember(after)

    def last_written(self) -> LastWritten | None:
        writes = self.writes()
        if not writes:
            return None
        return LastWritten(self.folder, writes[-1].after, self._index)

    def was_restored(self, path: str, data: bytes | None) -> Restored:
        """Whether the file at `path`, which holds `data`, was restored since the last write."""
        writes = self.writes()
        rev = rev_or_new(data)
        if data is None or not writes or writes[-1].after == rev:
            return "no"
        fate = LastWritten(self.folder, writes[-1].after, self._index).fate(path)
        if fate == "in place":
            return "no"
        recent = [write for write in writes if write.head_id == writes[-1].head_id]
        if fate == "restored" or any(rev in (write.before, write.after) for write in recent):
            return "yes"
        if fate == "perhaps restored":
            return "perhaps"
        return "no"

    def scratch(self) -> str | None:
        """A folder to prepare a write in. What a killed writer leaves there is pruned in time."""
        with contextlib.suppress(OSError):
            os.makedirs(self.folder, exist_ok=True)
        if not os.access(self.folder, os.W_OK):
            return None
        return self.folder

    def _store(self, name: str, data: bytes) -> None:
        os.makedirs(self.folder, exist_ok=True)
        write_atomically(os.path.join(self.folder, name), data, mode=_OWNER_ONLY)

    def _prune(self) -> None:
        with os.scandir(self.folder) as files:
            newest_first = sorted(files, key=_modified, reverse=True)
        # Those around a save have a budget of their own, so that later writes cannot push them out.
        revs_around_saves = _revs_around_saves(self.writes())
        around_saves = []
        others = []
        for file in newest_first:
            if file.name.endswith(".tmp") and _is_older(file, _HOUR_SECONDS):
                os.unlink(file.path)
            elif _REV.fullmatch(file.name) and file.name in revs_around_saves:
                around_saves.append(file)
            elif _REV.fullmatch(file.name):
                others.append(file)
        _delete_past_budget(around_saves)
        _delete_past_budget(others)

    def _delete_abandoned_histories(self) -> None:
        import shutil  # slow to import, and a hook that passes never gets here

        with os.scandir(self._parent) as folders:
            for folder in folders:
                if _REV.fullmatch(folder.name) and _is_older(folder, _ABANDONED_AFTER_SECONDS):
                    shutil.rmtree(folder.path, ignore_errors=True)


def rev_or_new(data: bytes | None) -> str:
    if data is None:
        return NEW
    return rev_of(data)


def _row_of(write: Write) -> list[object]:
    """The first release reads only rows of four, and pre-commit may have it beside this one."""
    row: list[object] = [write.before, write.after, write.head_id, write.time_ns]
    if write.follows_restore != "no":
        row.append(write.follows_restore)
    return row


def _modified(file: os.DirEntry[str]) -> float:
    return file.stat().st_mtime


def _is_older(file: os.DirEntry[str], seconds: int) -> bool:
    return _modified(file) < time.time() - seconds


def _delete_past_budget(newest_first: list[os.DirEntry[str]]) -> None:
    total_bytes = 0
    for count, file in enumerate(newest_first, 1):
        total_bytes += file.stat().st_size
        is_too_large = total_bytes > MOST_BYTES and count > _KEPT_AT_ANY_SIZE
        if count > MOST_REVISIONS or is_too_large:
            os.unlink(file.path)


def _shortened(writes: list[Write]) -> list[Write]:
    """The writes, within the journal's limit.

    The oldest is dropped, unless it came after the last commit, when it may show a stale save.
    Room is then made by joining the first two of the longest run with no save between them.
    """
    if len(writes) <= MOST_REVISIONS or writes[0].head_id != writes[-1].head_id:
        return writes[-MOST_REVISIONS:]
    run = max(unbroken_runs(writes), key=len)
    if len(run) > 1:
        first = writes[run.start]
        second = writes[run.start + 1]
        joined = first._replace(after=second.after, time_ns=second.time_ns)
        writes = [*writes[: run.start], joined, *writes[run.start + 2 :]]
    return writes[-MOST_REVISIONS:]


def unbroken_runs(writes: list[Write]) -> list[range]:
    """The positions of each run of writes in which every one starts from the one before it."""
    runs = []
    start = 0
    for position, (previous, write) in enumerate(pairwise(writes), 1):
        if write.before != previous.after or write.head_id != previous.head_id:
            runs.append(range(start, position))
            start = position
    runs.append(range(start, len(writes)))
    return runs


def _revs_around_saves(writes: list[Write]) -> set[str]:
    """The revs on either side of each change that went around the store, since the last commit."""
    if not writes:
        return set()
    last_head = writes[-1].head_id
    recent = [write for write in writes if write.head_id == last_head]
    revs = {recent[0].before}
    for previous, write in pairwise(recent):
        if write.before != previous.after:
            # `previous.before` shows whether the save undid one write or several.
            revs.update((previous.before, previous.after, write.before))
    return revs
