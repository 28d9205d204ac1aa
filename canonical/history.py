"""The recent revisions of one graph file, and a journal of the store's writes to it.

It only ever helps, so a history that cannot be written or is damaged counts as empty.
"""

import contextlib
import json
import os
import re
import time
from typing import NamedTuple

from archline.canonical.errors import LimitExceeded
from archline.canonical.files import read_file
from archline.canonical.rev import rev_of

MOST_REVISIONS = 64
MOST_BYTES = 64 * 1024 * 1024
_KEPT_AT_ANY_SIZE = 2
_ABANDONED_AFTER_SECONDS = 30 * 24 * 3600
_REV = re.compile(r"[0-9a-f]{16}")


class Write(NamedTuple):
    before: str  # a rev, or "new"
    after: str
    period: str  # whatever the store's owner uses to tell which commit the write came after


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
            return [Write(*map(str, row)) for row in json.loads(read_file(self._journal))]
        except (OSError, ValueError, TypeError, RecursionError):
            return []

    def record(self, write: Write) -> None:
        """Call it under the file's write lock."""
        with contextlib.suppress(OSError):
            self._save("journal", json.dumps([*self.writes(), write][-MOST_REVISIONS:]).encode())

    def scratch(self) -> str | None:
        """A folder to prepare a write in. What a killed writer leaves there is pruned in time."""
        with contextlib.suppress(OSError):
            os.makedirs(self.folder, exist_ok=True)
        return self.folder if os.access(self.folder, os.W_OK) else None

    def _save(self, name: str, data: bytes) -> None:
        os.makedirs(self.folder, exist_ok=True)
        temporary = os.path.join(self.folder, f".{os.urandom(8).hex()}.tmp")
        with open(temporary, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(data)
        os.replace(temporary, os.path.join(self.folder, name))

    def _prune(self) -> None:
        with os.scandir(self.folder) as entries:
            files = sorted(
                ((e.stat().st_mtime, e.stat().st_size, e) for e in entries), key=lambda f: -f[0]
            )
        kept = size = 0
        for modified, length, entry in files:
            if _REV.fullmatch(entry.name):
                kept, size = kept + 1, size + length
                if kept > MOST_REVISIONS or (size > MOST_BYTES and kept > _KEPT_AT_ANY_SIZE):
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
