"""What has become of the file that the store wrote last.

`git restore` and then an edit give the same bytes as an old copy saved over that write. But an
editor writes into the file, or renames its new text over it, while git takes the file away and then
replaces its index. A hard link keeps each of the two in sight, with the time that it lost its name.
"""

import contextlib
import os
from typing import Literal

from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.files import read_file
from archline.canonical.base.rev import rev_of

_SUFFIX = ".link"
_LONGEST_RESTORE_NS = 2 * 10**9  # from taking the file away to replacing the index

Fate = Literal[
    "in place",  # it is still the file, whatever has been written into it
    "replaced",  # by an editor, or by the present content
    "restored",  # by git, and the file has changed again since
    "perhaps restored",  # the same, but git's index does not show who took the file away
    "unknown",  # there is no link, as on a file system without them
]


class LastWritten:
    """The file that the store wrote `rev` to, linked from the history's `folder`.

    `index` is the name of git's index, or empty outside a repository.
    """

    def __init__(self, folder: str, rev: str, index: str) -> None:
        self._folder = folder
        self._rev = rev
        self._index = index
        self._link = os.path.join(folder, rev + _SUFFIX)
        self._index_link = os.path.join(folder, "index" + _SUFFIX)

    def keep(self, path: str) -> None:
        """Link the file at `path` and git's index, in place of any earlier ones."""
        with contextlib.suppress(OSError):
            for name in os.listdir(self._folder):
                if name.endswith(_SUFFIX):
                    os.unlink(os.path.join(self._folder, name))
            os.link(os.path.realpath(path), self._link)
            os.link(self._index, self._index_link)

    def fate(self, path: str) -> Fate:
        """How it stands to the file that is at `path` now."""
        try:
            written = os.stat(self._link)
            present = os.stat(path)
        except OSError:
            return "unknown"
        if os.path.samestat(written, present):
            return "in place"
        if os.name == "nt":  # where `st_ctime` is when a file was made
            return "unknown"
        if present.st_mtime_ns <= written.st_ctime_ns:
            return "replaced"
        return self._fate_by_index(taken_ns=written.st_ctime_ns, saved_ns=present.st_mtime_ns)

    def read(self) -> bytes | None:
        """What it holds now, which an editor may have changed."""
        try:
            return read_file(self._link)
        except (OSError, LimitExceeded):
            return None

    def is_unchanged(self, data: bytes) -> bool:
        """Whether `data`, which it holds, is still what the store wrote."""
        return rev_of(data) == self._rev

    def _fate_by_index(self, *, taken_ns: int, saved_ns: int) -> Fate:
        """The fate of a file that lost its name before the present content was saved."""
        try:
            linked = os.stat(self._index_link)
            is_untouched = os.path.samestat(linked, os.stat(self._index))
        except OSError:
            return "perhaps restored"
        replaced_ns = linked.st_ctime_ns
        if is_untouched or replaced_ns > saved_ns:
            return "replaced"
        if taken_ns <= replaced_ns <= taken_ns + _LONGEST_RESTORE_NS:
            return "restored"
        return "perhaps restored"
