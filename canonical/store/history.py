"""The recent revisions of one graph file, and a journal of the store's writes to it.

It only ever helps, so a history that cannot be written or is damaged counts as empty.
"""

import contextlib
import json
import os
import re
import time
from itertools import pairwise
from typing import NamedTuple

from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.files import read_file, write_atomically
from archline.canonical.base.rev import rev_of

MOST_REVISIONS = 64
MOST_BYTES = 64 * 1024 * 1024
_KEPT_AT_ANY_SIZE = 2
_ABANDONED_AFTER_SECONDS = 30 * 24 * 3600
_REV = re.compile(r"[0-9a-f]{16}")


class Write(NamedTuple):
    before: str  # a rev, or "new"
    after: str
    period: str  # whatever the store's owner uses to tell which commit the write came after
    time_ns: int = 0  # the file's modification time, once written


class History:
    def __init__(self, parent: str, path: str) -> None:
        self._parent = parent
        self.folder = os.path.join(parent, rev_of(os.fsencode(os.path.realpath(path))))
        self._journal = os.path.join(self.folder, "journal")

    def recall(self, rev: str) -> bytes | None:
        with contextlib.suppress(OSError, LimitExceeded):
            if _REV.fullmatch(rev):
                data = read_file(os.path.join(self.folder, rev))
                return data if rev_of(data) == rev else None
        return None

    def remember(self, data: bytes) -> None:
        rev = rev_of(data)
        with contextlib.suppress(OSError):
            if self.recall(rev) is not None:
                os.utime(os.path.join(self.folder, rev))
                return
            self._save(rev, data)
            self._prune()

    def writes(self) -> list[Write]:
        """Oldest first."""
        try:
            rows = json.loads(read_file(self._journal))
            return [Write(str(a), str(b), str(period), int(ns)) for a, b, period, ns in rows]
        except (OSError, ValueError, TypeError, OverflowError, RecursionError):
            return []

    def record(self, write: Write) -> None:
        """Call it under the file's write lock."""
        with contextlib.suppress(OSError):
            self._save("journal", json.dumps(_bounded([*self.writes(), write])).encode())

    def scratch(self) -> str | None:
        """A folder to prepare a write in. What a killed writer leaves there is pruned in time."""
        with contextlib.suppress(OSError):
            os.makedirs(self.folder, exist_ok=True)
        return self.folder if os.access(self.folder, os.W_OK) else None

    def _save(self, name: str, data: bytes) -> None:
        os.makedirs(self.folder, exist_ok=True)
        write_atomically(os.path.join(self.folder, name), data, mode=0o600)

    def _prune(self) -> None:
        with os.scandir(self.folder) as entries:
            files = sorted(
                ((e.stat().st_mtime, e.stat().st_size, e) for e in entries), key=lambda f: -f[0]
            )
        # Those around a save have a budget of their own, so that later writes cannot push them out.
        pinned = _around_saves(self.writes())
        kept, size = [0, 0], [0, 0]
        for modified, length, entry in files:
            if _REV.fullmatch(entry.name):
                budget = entry.name in pinned
                kept[budget] += 1
                size[budget] += length
                too_large = size[budget] > MOST_BYTES and kept[budget] > _KEPT_AT_ANY_SIZE
                if kept[budget] > MOST_REVISIONS or too_large:
                    os.unlink(entry.path)
            elif entry.name.endswith(".tmp") and modified < time.time() - 3600:
                os.unlink(entry.path)
        self._forget_abandoned_files()

    def _forget_abandoned_files(self) -> None:
        import shutil

        with os.scandir(self._parent) as others:
            for other in others:
                old = other.stat().st_mtime < time.time() - _ABANDONED_AFTER_SECONDS
                if old and _REV.fullmatch(other.name):
                    shutil.rmtree(other.path, ignore_errors=True)


def _bounded(writes: list[Write]) -> list[Write]:
    """Makes room by folding the oldest two of the longest run of writes with no save between."""
    if len(writes) > MOST_REVISIONS and writes[0].period == writes[-1].period:
        breaks = (
            at
            for at, (a, b) in enumerate(pairwise(writes), 1)
            if (a.after, a.period) != (b.before, b.period)
        )
        start, end = max(pairwise((0, *breaks, len(writes))), key=lambda run: run[1] - run[0])
        if end - start > 1:
            writes[start : start + 2] = [writes[start + 1]._replace(before=writes[start].before)]
    return writes[-MOST_REVISIONS:]


def _around_saves(writes: list[Write]) -> set[str]:
    """The revs on either side of each change that went around the store, in the last period."""
    recent = [write for write in writes if write.period == writes[-1].period]
    # `a.before` shows whether a save undid one write or several.
    gaps = ((a.before, a.after, b.before) for a, b in pairwise(recent) if a.after != b.before)
    return {write.before for write in recent[:1]}.union(*gaps)
