"""The `archline` command itself, which finds the others."""

import os
from itertools import chain

import click

from archline.canonical.base.registry import Registry
from archline.canonical.base.version import VERSION
from archline.cli.commands import GROUPS
from archline.cli.console import ExitCode, prepare_for_format

_NAMES = tuple(chain(*GROUPS.values()))
COMMANDS: Registry[click.Command] = Registry("archline.cli.commands", "command", _NAMES)

_RUN_BY_PRE_COMMIT = ("hook", "fmt", "tidy")
_ALWAYS_JSON = ("verify",)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = COMMANDS.get(cmd_name)
        if command is not None:
            for option in command.params:
                if option.name == "format":
                    option.callback = _on_format
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        name_width = max(map(len, COMMANDS))
        for heading, names in GROUPS.items():
            rows = []
            for name in names:
                summary = COMMANDS[name].get_short_help_str(formatter.width)
                rows.append((name.ljust(name_width), summary))
            with formatter.section(heading):
                formatter.write_dl(rows)


def _on_format(context: click.Context, option: click.Parameter, format: str) -> str:
    """Every command's `--format` passes through here, so that none can forget the encoding."""
    prepare_for_format(format)
    return format


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit codes: 0 passed, 1 findings, 2 wrong usage, bad config or a tool failure, "
    "3 a write refused as out of date, 130 interrupted.",
)
@click.version_option(VERSION, message="archline %(version)s")
def archline() -> None:
    """Keep a repository's architecture diagrams true at every commit.

    To guard a repository, run `archline init --install` in it.
    """


def dispatch(arguments: list[str]) -> int:
    """Run the command that the arguments name, and return its exit code."""
    if arguments and arguments[0] in _RUN_BY_PRE_COMMIT:
        arguments = [_unlike_an_option(argument) for argument in arguments]
    if arguments and arguments[0] in _ALWAYS_JSON:
        prepare_for_format("json")
    try:
        status = archline.main(arguments, "archline", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return ExitCode.FAILURE
    except click.Abort:
        return ExitCode.INTERRUPTED
    return int(status or ExitCode.PASSED)


def _unlike_an_option(argument: str) -> str:
    """`./-notes.md` for a file named `-notes.md`. pre-commit puts no `--` before the files."""
    if argument.startswith("-") and "." in argument and os.path.isfile(argument):
        return os.path.join(os.curdir, argument)
    return argument
