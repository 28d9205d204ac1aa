"""Having another core work something out, in a copy of this process.

`multiprocessing` would not do: its import alone is more than a copy costs, and its workers outlive
a parent that is killed, holding the pipe that pre-commit waits on.
"""

import contextlib
import gc
import marshal
import os
import sys
from collections.abc import Callable
from typing import Any

_MOST_CORES = 8  # a container may see far more than it is given time on

# The native ids of threads that take no lock but that of standard error, which a copy never uses.
harmless_threads: set[int | None] = set()


def usable_cores() -> int:
    """How many processes can work side by side. With 1, no `Fork` may be made."""
    if sys.platform != "linux":  # on macOS, the system's libraries may crash in a copy
        return 1
    try:
        threads = set(map(int, os.listdir("/proc/self/task")))
    except OSError:
        return 1
    if len(threads - harmless_threads) > 1:  # a copy would wait for ever for a lock that one holds
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_CORES)


class Fork:
    """Starts `work`, which only computes, and returns built-in types. Raises `OSError`."""

    def __init__(self, work: Callable[[], Any]) -> None:
        import tempfile  # for start-up time: each run on a terminal imports this module
        import warnings

        # Not a pipe, so that the copy waits for no one, and ends even if this process is killed.
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            with warnings.catch_warnings(action="ignore"):  # Python 3.12 warns of any thread
                self._id: int | None = os.fork()
        except OSError:
            self._output.close()
            raise
        if self._id == 0:
            try:
                _leave_alone_all_but(self._output.fileno())
                marshal.dump(work(), self._output)
                self._output.flush()
            finally:
                os._exit(0)

    def result(self) -> Any:
        """Waits for what `work` returns. None if it has failed, or was killed."""
        self._wait()
        with self._output, contextlib.suppress(EOFError):
            self._output.seek(0)
            return marshal.loads(self._output.read())
        return None

    def stop(self) -> None:
        import signal  # as above

        if self._id is not None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._id, signal.SIGKILL)
            self._wait()
        self._output.close()

    def _wait(self) -> None:
        assert self._id is not None
        with contextlib.suppress(ChildProcessError):  # as it ends, where SIGCHLD is ignored
            os.waitpid(self._id, 0)
        self._id = None


def _leave_alone_all_but(output: int) -> None:
    """Keeps a copy away from what belongs to the first process."""
    gc.disable()  # or the finalizers of its garbage would run twice
    # Whoever waits for a pipe to close, as git and pre-commit do, would wait for the copy too.
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        if descriptor != output:
            with contextlib.suppress(OSError):  # the listing's own is closed already
                os.close(descriptor)
    sys.stdout = sys.stderr = None
