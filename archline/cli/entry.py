"""The command line: the one boundary that every error stops at."""

import _signal  # type: ignore[import-not-found]  # `signal` is slow to import
import gc
import io
import os
import sys

from archline.canonical.base.errors import ArchlineError
from archline.cli.console import ExitCode, complain
from archline.cli.importing import find_own_modules_first, postpone_import


def main() -> None:
    _prepare_streams()
    _keep_exit_statuses()
    status = _run(sys.argv[1:])
    gc.freeze()  # spares the collection that Python makes on the way out
    sys.exit(status)


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # the caller has closed it
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", newline="\n")


def _keep_exit_statuses() -> None:
    """A caller that ignores SIGCHLD passes that on, and then nothing tells whether git failed."""
    if sys.platform != "win32":
        _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)


def _run(arguments: list[str]) -> int:
    try:
        return _dispatch(arguments)
    except KeyboardInterrupt:
        return ExitCode.INTERRUPTED
    except Exception as error:
        if os.environ.get("ARCHLINE_DEBUG") == "1":
            raise
        complain(_explanation(error))
        return ExitCode.FAILURE


def _dispatch(arguments: list[str]) -> int:
    """Run a command, having imported only what that one needs.

    The forms that git's hooks and CI run do without click. Its import would be a quarter of the row
    "hook, an unrelated file staged", and a tenth of "check with reconcile, Django, cold".
    """
    if _is_plain(arguments, "hook", "--fix"):
        _start_quickly()
        from archline.cli.hooking import plain_hook

        return plain_hook(_file_names(arguments), fix="--fix" in arguments)

    if arguments == ["check", "--staged"]:
        _start_quickly()
        from archline.cli.hooking import plain_hook

        return plain_hook(staged=True)

    if arguments in (["check"], ["check", "--no-cache"]):
        _start_quickly()
        from archline.cli.checking import plain_check

        return plain_check(use_cache="--no-cache" not in arguments)

    if _is_plain(arguments, "fmt", "--check"):
        _start_quickly()
        from archline.cli.formatting import format_named

        return format_named(_file_names(arguments), check="--check" in arguments)

    from archline.cli.commands import LONG_RUNNING

    if arguments and arguments[0] not in LONG_RUNNING:
        _start_quickly()
    from archline.cli.group import dispatch

    return dispatch(arguments)


def _is_plain(arguments: list[str], command: str, flag: str) -> bool:
    """Whether the arguments are `command`, then nothing but file names and perhaps `flag`."""
    if not arguments or arguments[0] != command:
        return False
    options = {argument for argument in arguments if argument.startswith("-")}
    return options <= {flag}


def _file_names(arguments: list[str]) -> list[str]:
    return [argument for argument in arguments[1:] if not argument.startswith("-")]


def _start_quickly() -> None:
    _do_without_collector()
    # orjson, click and subprocess bring these along, and seldom use them here. Importing them would
    # be an eighth of the row "hook, that graph staged".
    for name in ("inspect", "copy", "locale"):
        postpone_import(name)
    postpone_import("datetime", core="_datetime")
    if sys.platform == "linux":
        postpone_import("platform", system=lambda: "Linux")  # which is all that `uuid` asks
    find_own_modules_first()


def _do_without_collector() -> None:
    """Stop collecting cycles, which only a run that soon ends can afford.

    A large graph is millions of objects with no cycles. Collecting would double the `large` rows.
    """
    gc.disable()


def _explanation(error: Exception) -> str:
    if isinstance(error, ArchlineError):
        return str(error)
    if isinstance(error, OSError):
        if error.filename:
            return f"{error.filename}: {error.strerror}"
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"internal error: {error!r}; set ARCHLINE_DEBUG=1 for a traceback, and please report it"
