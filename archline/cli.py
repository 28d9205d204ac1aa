"""The command line: finding a command, and the one boundary that every error stops at."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from archline import __version__
from archline.canonical.errors import ArchlineError
from archline.console import ExitCode, complain

# Each is a module of `archline.commands`, imported only when it runs.
COMMANDS = (
    *("check", "fmt", "hook", "verify", "convert", "explain", "install"),
    *("rev", "get", "put", "node", "edge", "diff", "merge", "recover", "accept", "serve"),
    *("scan", "init", "sync"),
    *("baseline", "status", "next", "impact", "review", "skill"),
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"archline.commands.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="archline %(version)s")
def archline() -> None:
    """Keep a repository's architecture diagrams true at every commit.

    Exit codes: 0 passed, 1 findings, 2 wrong usage, bad config or a tool failure,
    3 a write refused for a stale rev.
    """


def main() -> None:
    # A large graph is millions of objects with no cycles; collecting would double the time.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = _run()
    gc.freeze()  # spares the collection that Python makes on the way out
    sys.exit(status)


def _run() -> int:
    try:
        status: int = archline.main(prog_name="archline", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return ExitCode.FAILURE
    except (click.Abort, KeyboardInterrupt):
        return ExitCode.INTERRUPTED
    except Exception as error:
        if os.environ.get("ARCHLINE_DEBUG") == "1":
            raise
        complain(_explanation(error))
        return ExitCode.FAILURE
    return status


def _explanation(error: Exception) -> str:
    if isinstance(error, ArchlineError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"internal error: {error!r}; set ARCHLINE_DEBUG=1 for a traceback, and please report it"
