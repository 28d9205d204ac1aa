"""Reading and replacing whole files."""

import contextlib
import errno
import os
import stat
import time
from collections.abc import Iterator
from io import BufferedWriter

from archline.canonical.base.errors import ArchlineError, require_size

# Windows refuses to replace a file while a reader, such as a virus scanner, has it open.
_PAUSES_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5)
_USUAL_MODE = 0o666  # as `open` has it: the umask then takes from it
_KEEP = -1  # to `os.chown`


class ChangedMeanwhile(ArchlineError):
    """Someone else wrote the file between our read and our write."""


def read_file(path: str, status: os.stat_result | None = None) -> bytes:
    """The bytes of a regular file that is within the size limit. Its `status` may be known."""
    status = status or os.stat(path)
    if not stat.S_ISREG(status.st_mode):  # opening a named pipe would wait for ever
        raise OSError(errno.EINVAL, "not a regular file", path)
    require_size(status.st_size)
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def read_if_present(path: str) -> bytes | None:
    try:
        return read_file(path)
    except FileNotFoundError:
        return None


def write_atomically(path: str, data: bytes, *, mode: int = _USUAL_MODE) -> None:
    """Makes `path` hold `data`. A reader gets the old bytes or the new, never a part.

    It is for archline's own files, which may be lost: the last writer wins, and nothing is synced
    to disk. The folder must exist. A user's file goes through `replace_file`.
    """
    with _temporary_file(os.path.dirname(path), mode) as file:
        file.write(data)
        file.close()
        os.replace(file.name, path)


def replace_file(path: str, data: bytes, *, seen: bytes | None, scratch: str | None = None) -> None:
    """Makes `path` hold `data`, atomically and durably, and keeps its mode and any link to it.

    Raises `ChangedMeanwhile` unless it still holds `seen`, where None means that it is not there.
    The new bytes are prepared in `scratch` where that is on the same file system, so that a
    killed process leaves nothing beside the file.
    """
    if data == seen:
        return
    target = os.path.realpath(path)
    # A rename needs no permission on the file itself, but whoever made it read-only meant it.
    if seen is not None and os.path.exists(target) and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    folder = os.path.dirname(target)
    try:
        _replace_from(scratch or folder, target, data, seen)
    except OSError as error:
        if error.errno != errno.EXDEV:
            # Name the user's file, not the temporary one.
            raise OSError(error.errno, error.strerror, path) from None
        _replace_from(folder, target, data, seen)  # `scratch` is on another file system
    _sync_folder(folder)


@contextlib.contextmanager
def _temporary_file(folder: str, mode: int) -> Iterator[BufferedWriter]:
    """A new file in `folder`, to write, close and rename. It is deleted if any of that fails."""

    def create(path: str, flags: int) -> int:
        return os.open(path, flags, mode)

    temporary = os.path.join(folder, f".archline-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=create) as file:
            yield file
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise


def _replace_from(folder: str, target: str, data: bytes, seen: bytes | None) -> None:
    with _temporary_file(folder, _USUAL_MODE) as file:
        _copy_permissions(target, file.name)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        file.close()
        _swap_with_retries(file.name, target, seen)


def _swap_with_retries(temporary: str, target: str, seen: bytes | None) -> None:
    for pause in _PAUSES_SECONDS:
        try:
            _swap(temporary, target, seen)
            return
        except PermissionError:
            time.sleep(pause)
    _swap(temporary, target, seen)


def _swap(temporary: str, target: str, seen: bytes | None) -> None:
    # A text editor takes no lock, so look once more, as late as possible.
    if read_if_present(target) != seen:
        raise ChangedMeanwhile(f"{target} changed while archline worked on it; run it again")
    os.replace(temporary, target)


def _copy_permissions(source: str, destination: str) -> None:
    try:
        status = os.stat(source)
    except FileNotFoundError:
        return
    if hasattr(os, "chown"):
        # Only root may give a file away, but anyone may keep a group that they are in.
        with contextlib.suppress(OSError):
            os.chown(destination, uid=_KEEP, gid=status.st_gid)
        with contextlib.suppress(OSError):
            os.chown(destination, uid=status.st_uid, gid=_KEEP)
    os.chmod(destination, stat.S_IMODE(status.st_mode))


def _sync_folder(folder: str) -> None:
    # Windows cannot open a folder, and some network file systems cannot sync one.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
