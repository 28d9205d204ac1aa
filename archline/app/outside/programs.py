"""Running a program that the user has named. No shell reads its words."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from archline.canonical.base.errors import MAX_FILE_BYTES, ArchlineError
from archline.checker.outside.json_input import one_line

_LONGEST_COMPLAINT = 400


class ProgramFailed(ArchlineError):
    """It could not start, or did not run to its end."""


class Finished(NamedTuple):
    status: int
    output: bytes
    complaint: str  # the end of its standard error, on one line

    def __str__(self) -> str:
        if not self.complaint:
            return f"exited with {self.status}"
        return f"exited with {self.status}, saying: {self.complaint}"


def run_program(
    words: Sequence[str],
    folder: str,
    environment: Mapping[str, str],
    *,
    input: bytes = b"",
    timeout: int = 0,
) -> Finished:
    """Raises `ProgramFailed`. A `timeout` of 0 seconds is none."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
        given.write(input)
        given.seek(0)
        try:
            process = subprocess.Popen(
                words,
                cwd=folder,
                env=environment,
                stdin=given,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,  # so that whatever it starts can be ended with it
            )
        except OSError as error:
            raise ProgramFailed(f"{error.filename or words[0]}: {error.strerror}") from None
        output = _output_of(process, timeout)
        errors.seek(max(errors.seek(0, os.SEEK_END) - _LONGEST_COMPLAINT, 0))
        complaint = one_line(errors.read().decode(errors="replace"), _LONGEST_COMPLAINT)
    if process.returncode < 0:
        raise ProgramFailed(f"{words[0]} was ended by signal {-process.returncode}")
    return Finished(process.returncode, output, complaint)


def _output_of(process: subprocess.Popen[bytes], timeout: int) -> bytes:
    timed_out = threading.Event()

    def give_up() -> None:
        timed_out.set()
        _end(process)

    timer = threading.Timer(min(timeout, threading.TIMEOUT_MAX), give_up)
    if timeout:
        timer.start()
    with process:
        try:
            assert process.stdout
            output = process.stdout.read(MAX_FILE_BYTES + 1)
            if len(output) > MAX_FILE_BYTES:
                raise ProgramFailed(f"it printed more than {MAX_FILE_BYTES // 2**20} MiB")
            process.wait()
        except BaseException:
            _end(process)
            raise
        finally:
            timer.cancel()
    if timed_out.is_set():
        raise ProgramFailed(f"it took longer than its `timeout` of {timeout:,} s")
    return output


def _end(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        process.kill()
        return
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
