"""The lock that makes compare-and-write one step, across processes and threads."""

import contextlib
import os
import sys
from collections.abc import Iterable, Iterator

from archline.canonical.base.rev import rev_of


@contextlib.contextmanager
def write_lock(path: str) -> Iterator[None]:
    """Held by one writer of `path` at a time. The system frees it if the holder is killed.

    It cannot be on the file itself, which each write replaces. On the file's folder it needs no
    lock file, and is the same lock for every user and every route to the file.
    """
    with write_locks([path]):
        yield


@contextlib.contextmanager
def write_locks(paths: Iterable[str]) -> Iterator[None]:
    """The locks of several files. Every holder takes them in one order, so none waits for ever."""
    targets = {os.path.realpath(path) for path in paths}
    locked_folders = set()
    with contextlib.ExitStack() as held:
        for target in sorted(targets, key=os.path.split):
            folder = os.path.dirname(target)
            if folder in locked_folders or _lock_folder(folder, held):
                locked_folders.add(folder)
            else:
                _lock_separate_file(target, held)
        yield


def _lock_separate_file(target: str, held: contextlib.ExitStack) -> None:
    # Imported late: filelock alone takes 28 ms, and few systems need it.
    import tempfile

    from filelock import FileLock

    digest = rev_of(os.fsencode(os.path.normcase(target)))
    lock_file = os.path.join(tempfile.gettempdir(), f"archline-{digest}.lock")
    held.enter_context(FileLock(lock_file))


def _lock_folder(folder: str, held: contextlib.ExitStack) -> bool:
    """Whether the folder is now locked. Windows and some network file systems cannot do it."""
    if sys.platform == "win32":
        return False
    import fcntl  # Windows has none

    descriptor = os.open(folder, os.O_RDONLY)
    held.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
    except OSError:
        return False
    return True
