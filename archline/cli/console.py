"""Talking to the user: output, colour and exit codes."""

import errno
import io
import os
import re
import sys
from enum import IntEnum
from typing import TextIO

_COLOUR_CODE = r"\x1b\[[0-9;]*m"
_FORMATS_FOR_PEOPLE = ("text", "concise")
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # the second is how Windows says it


class ExitCode(IntEnum):
    PASSED = 0
    FINDINGS = 1
    FAILURE = 2
    STALE = 3
    INTERRUPTED = 130


def exit_code(*, failed: bool) -> ExitCode:
    """The exit code of a command that ran to its end."""
    if failed:
        return ExitCode.FINDINGS
    return ExitCode.PASSED


def show(output: str | bytes, *, err: bool = False) -> None:
    """Print as is. Colour is kept for a terminal, or as NO_COLOR and FORCE_COLOR say."""
    stream = sys.stderr if err else sys.stdout
    try:
        if isinstance(output, bytes):
            stream.buffer.write(output)
        else:
            _write_text(stream, output)
        stream.flush()
    except OSError as error:
        if error.errno not in _CLOSED_PIPE:
            raise
        # The reader, such as `head`, has seen enough. The work goes on, and so does its verdict.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def prepare_for_format(format: str) -> None:
    """Make the output UTF-8, unless the format is one that people read in their own encoding."""
    if format not in _FORMATS_FOR_PEOPLE and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def tell(message: str) -> None:
    """Print a line for the user on standard error, which leaves the output fit for a program."""
    from archline.canonical.base.escaping import printable  # a clean hook says nothing

    show(printable(message) + "\n", err=True)


def complain(message: str) -> None:
    """Tell of a failure, in one line or several."""
    for line in f"archline: {message}".split("\n"):
        tell(line)


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def _write_text(stream: TextIO, text: str) -> None:
    if not _wants_colour(stream):
        text = re.sub(_COLOUR_CODE, "", text)
    if stream.isatty() and sys.platform == "win32":
        import click  # which knows how to colour an old console

        click.echo(text, stream, nl=False)
    else:
        stream.write(text)


def _wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    is_forced = os.environ.get("FORCE_COLOR", "") not in ("", "0")
    return is_forced or is_terminal(stream)
