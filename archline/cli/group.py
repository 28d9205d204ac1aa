"""The `archline` command itself, which finds the others."""

import os
from importlib import import_module

import click

from archline import __version__
from archline.cli.console import ExitCode

# Each is a module of `archline.cli.commands`, imported only when it runs.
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
        command: click.Command = import_module(f"archline.cli.commands.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="archline %(version)s")
def archline() -> None:
    """Keep a repository's architecture diagrams true at every commit.

    Exit codes: 0 passed, 1 findings, 2 wrong usage, bad config or a tool failure,
    3 a write refused for a stale rev, 130 interrupted.
    """


def _as_path(argument: str) -> str:
    """pre-commit puts no `--` before the files, so one named `-notes.md` looks like an option."""
    is_file = argument.startswith("-") and "." in argument and os.path.isfile(argument)
    return os.path.join(os.curdir, argument) if is_file else argument


def dispatch(arguments: list[str]) -> int:
    if arguments[:1] in (["hook"], ["fmt"]):
        arguments = list(map(_as_path, arguments))
    try:
        status = archline.main(arguments, "archline", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return ExitCode.FAILURE
    except click.Abort:
        return ExitCode.INTERRUPTED
    return int(status or 0)
