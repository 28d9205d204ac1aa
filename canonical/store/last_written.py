"""What has become of the file that the store wrote last.

`git restore` and then an edit give the same bytes as an old copy saved over that write. But an
editor writes into the file, or renames its new text over it, while git takes the file away before
the edit is made. A hard link keeps the store's file in sight, with the time that it lost its name.
"""

import contextlib
import os
from typing import Literal

from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.files import read_file

_SUFFIX = ".link"

Fate = Literal[
    "in place",  # it is still the file, whatever has been written into it
    "replaced",  # by the present content
    "replaced earlier",  # and the file has changed again since
    "unknown",  # there is no link, as on a file system without them
]


class LastWritten:
    """The file that the store wrote `rev` to, linked from the history's `folder`."""

    def __init__(self, folder: str, rev: str) -> None:
        self._folder = folder
        self._link = os.path.join(folder, rev + _SUFFIX)

    def keep(self, path: str) -> None:
        """Link the file at `path`, in place of any earlier one."""
        with contextlib.suppress(OSError):
            for name in os.listdir(self._folder):
                if name.endswith(_SUFFIX):
                    os.unlink(os.path.join(self._folder, name))
            os.link(os.path.realpath(path), self._link)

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
        if present.st_mtime_ns > written.st_ctime_ns:
            return "replaced earlier"
        return "replaced"

    def read(self) -> bytes | None:
        """What it holds now, which an editor may have changed."""
        try:
            return read_file(self._link)
        except (OSError, LimitExceeded):
            return None
