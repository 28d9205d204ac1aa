"""Talking to the user: output, colour, progress and exit codes."""

import contextlib
import errno
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import TextIO

_PROGRESS_AFTER_SECONDS = 1.0


class ExitCode(IntEnum):
    PASSED = 0
    FINDINGS = 1
    FAILURE = 2
    STALE = 3
    INTERRUPTED = 130


def show(output: str | bytes, *, err: bool = False) -> None:
    """Print as is. Colour is kept for a terminal, or as NO_COLOR and FORCE_COLOR say."""
    stream = sys.stderr if err else sys.stdout
    coloured = _is_terminal(stream) or os.environ.get("FORCE_COLOR", "") not in ("", "0")
    if isinstance(output, str) and (os.environ.get("NO_COLOR") or not coloured):
        output = re.sub(r"\x1b\[[0-9;]*m", "", output)
    try:
        if isinstance(output, bytes):
            stream.buffer.write(output)
        elif stream.isatty() and sys.platform == "win32":
            import click  # which knows how to colour an old console

            click.echo(output, stream, nl=False)
        else:
            stream.write(output)
        stream.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
            raise
        # The reader, such as `head`, has seen enough. The work goes on, and so does its verdict.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def tell(message: str) -> None:
    """A line for the user. It goes to standard error, which leaves the output fit for a program."""
    from archline.canonical.base.escaping import printable

    show(printable(message) + "\n", err=True)


def complain(message: str) -> None:
    first, *rest = message.split("\n")
    for line in (f"archline: {first}", *rest):
        tell(line)


@contextlib.contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Yields a function to call with each file. A terminal sees them once the work proves slow."""
    if not _is_terminal(sys.stderr):
        yield lambda file: None
        return
    import threading

    from archline.canonical.base.escaping import printable

    current, done, started = [""], threading.Event(), time.monotonic()

    def draw() -> None:
        delay = _PROGRESS_AFTER_SECONDS
        while not done.wait(delay):
            status = f"archline: {time.monotonic() - started:.0f} s {printable(current[0])[-60:]}"
            # A line that wraps could not be drawn over.
            width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            show(f"\r\x1b[K{status[: width - 1]}\r", err=True)
            delay = 0.2
        if delay != _PROGRESS_AFTER_SECONDS:
            show("\r\x1b[K", err=True)

    thread = threading.Thread(target=draw, daemon=True)
    thread.start()
    try:
        yield lambda file: current.__setitem__(0, file)
    finally:
        done.set()
        thread.join()
