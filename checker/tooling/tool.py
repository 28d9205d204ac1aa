"""What is known of one tool. `table.py` has the tools themselves."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Kind = Literal["linter", "type checker", "architecture check"]


class Sarif(NamedTuple):
    """How a tool prints SARIF on standard output. The commands have spaces between their words."""

    driver: str  # its name in its own SARIF, in lower case and with `-` for spaces
    command: str  # `{code}` stands for the folders and files that hold the judged code
    fix: str = ""
    config_option: str = ""  # names its config, if it does not find that by itself
    options_by_config: Mapping[str, str] = {}  # for those of its configs that take another
    needs_config: bool = False
    package: str = ""  # an npm package that the command needs as well


class Tool(NamedTuple):
    name: str
    languages: str  # keys of `LANGUAGES`, with spaces between them
    kinds: tuple[Kind, ...]  # none, for a tool that `init` suggests and that is no gate
    # By programs, with spaces between them: a pattern for the arguments with which they run it.
    commands: Mapping[str, str]
    # Each is a glob for a file's name, and then, after a space, any text that it must hold.
    configs: tuple[str, ...] = ()
    # As `commands`, for programs that run it only if one of its configs says so.
    plugin_of: Mapping[str, str] = {}
    unless: str = ""  # a pattern for arguments with which it checks nothing, or cannot fail
    # If it cannot run without a config: a pattern for the arguments that stand in for one.
    needs_config_unless: str = ""
    suffixes: tuple[str, ...] = ()  # of the files that it is for, if not all of the language's
    sarif: Sarif | None = None
