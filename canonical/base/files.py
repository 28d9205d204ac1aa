"""Reading and replacing whole files."""

import contextlib
import errno
import os
import stat
import time

from archline.canonical.base.errors import ArchlineError, require_size

# Windows refuses to replace a file while a reader, such as a virus scanner, has it open.
_PAUSES_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5)


class ChangedMeanwhile(ArchlineError):
    """Someone else wrote the file between our read and our write."""


def read_file(path: str) -> bytes:
    status = os.stat(path)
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


def replace_file(path: str, data: bytes, *, seen: bytes | None, scratch: str | None = None) -> None:
    """Atomically and durably make `path`, which held `seen` (None: nothing), hold `data`.

    The new bytes are prepared in `scratch` where that is on the same file system, so that a
    killed process leaves nothing beside the file.
    """
    if data == seen:
        return
    target = os.path.realpath(path)
    # A rename needs no permission on the file itself, but whoever made it read-only meant it.
    if seen is not None and os.path.exists(target) and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    try:
        _replace_from(scratch or os.path.dirname(target), target, data, seen)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise OSError(error.errno, error.strerror, path) from None
        _replace_from(os.path.dirname(target), target, data, seen)
    _sync_folder(os.path.dirname(target))


def _replace_from(folder: str, target: str, data: bytes, seen: bytes | None) -> None:
    temporary = os.path.join(folder, f".archline-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            _copy_permissions(target, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        for pause in _PAUSES_SECONDS:
            with contextlib.suppress(PermissionError):
                return _swap(temporary, target, seen)
            time.sleep(pause)
        _swap(temporary, target, seen)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise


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
        for owner in ((-1, status.st_gid), (status.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(destination, *owner)
    os.chmod(destination, stat.S_IMODE(status.st_mode))


def _sync_folder(folder: str) -> None:
    # Windows cannot open a folder, and some network file systems cannot sync one.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
