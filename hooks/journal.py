"""What the journals of a rename and of a move have in common: their place, and their lock."""

import contextlib
import os
from collections.abc import Iterator

from archline.canonical.base.files import read_if_present, replace_file
from archline.canonical.base.lock import write_lock
from archline.hooks.workspace import Workspace

_OWNER_ONLY = 0o700  # the files in the journal may be private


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
