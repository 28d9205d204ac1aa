"""The command line: the one boundary that every error stops at."""

import gc
import io
import os
import sys

from archline.canonical.base.errors import ArchlineError
from archline.cli.console import ExitCode, complain


def main() -> None:
    # A large graph is millions of objects with no cycles; collecting would double the time.
    gc.disable()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # the caller has closed it
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", newline="\n")
    status = _run()
    gc.freeze()  # spares the collection that Python makes on the way out
    sys.exit(status)


def _run() -> int:
    try:
        return _dispatch(sys.argv[1:])
    except KeyboardInterrupt:
        return ExitCode.INTERRUPTED
    except Exception as error:
        if os.environ.get("ARCHLINE_DEBUG") == "1":
            raise
        complain(_explanation(error))
        return ExitCode.FAILURE


def _dispatch(arguments: list[str]) -> int:
    files = [argument for argument in arguments[1:] if argument != "--fix"]
    # Importing click is a quarter of the hook's time, and this is the form that every commit runs.
    if arguments[:1] == ["hook"] and not any(file.startswith("-") for file in files):
        from archline.app.check import Options
        from archline.cli.outcome import hook

        return hook(files, Options(fix="--fix" in arguments))
    from archline.cli.group import dispatch

    return dispatch(arguments)


def _explanation(error: Exception) -> str:
    if isinstance(error, ArchlineError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"internal error: {error!r}; set ARCHLINE_DEBUG=1 for a traceback, and please report it"
