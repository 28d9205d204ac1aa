"""What the journals of a rename and of a move have in common: their place, lock and rewrites."""

import contextlib
import os
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.files import read_if_present, replace_file
from archline.canonical.base.lock import write_lock
from archline.hooks.workspace import Workspace

_OWNER_ONLY = 0o700  # the files in the journal may be private


class Rewrite(NamedTuple):
    file: str  # absolute, and past any link
    before: bytes
    after: bytes

    def is_in(self, data: bytes | None) -> bool:
        """Whether the file, which now holds `data`, has been rewritten. It may be edited since.

        An edited one is told by the strings that the rewrite has made more or less frequent.
        """
        if data is None:
            return False
        if data in (self.before, self.after):
            return data == self.after
        before = _strings_in(self.before)
        after = _strings_in(self.after)
        now = _strings_in(data)
        telling = [string for string in before | after if before[string] != after[string]]
        from_before = sum(abs(now[string] - before[string]) for string in telling)
        from_after = sum(abs(now[string] - after[string]) for string in telling)
        return from_after < from_before


def _strings_in(data: bytes) -> Counter[bytes]:
    return Counter(data.split(b'"'))


class Journal:
    """A repository's journal. Plain folders share one, since a file may lie in several of those."""

    def __init__(self, workspace: Workspace, file: str) -> None:
        self._workspace = workspace
        self.file = file

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Held for all of the work, so that a journal seen under it is that of a dead process."""
        os.makedirs(os.path.dirname(self.file), _OWNER_ONLY, exist_ok=True)
        with write_lock(self.file):
            yield

    def delete(self) -> None:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(self.file)

    def _store(self, data: bytes) -> None:
        # Nobody else writes it, but it must be on the disk before any of the user's files is.
        replace_file(self.file, data, seen=read_if_present(self.file))

    def _stored_name(self, file: str) -> str:
        """A repository may be moved or copied with its journal, so there it starts at the root."""
        if self._workspace.git is None:
            return file
        return os.path.relpath(file, self._workspace.root)

    def _absolute(self, stored_name: str) -> str:
        return os.path.normpath(os.path.join(self._workspace.root, stored_name))
