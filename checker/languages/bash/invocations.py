"""Which word of a command names the program, and which names a script that it loads or runs."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from archline.checker.languages.support.scripts.folding import (
    STARTED,
    Values,
    absolute,
    is_plain,
    last_name,
    outer_variable,
)

# The programs that run the command after them, and their options that take a value.
_WRAPPERS = {
    "builtin": (),
    "command": (),
    "env": ("-u",),
    "exec": ("-a",),
    "nice": ("-n",),
    "nohup": (),
    "setsid": (),
    "sudo": ("-u", "-g"),
    "time": ("-f", "-o"),
    "timeout": ("-s", "-k"),
}
_SHELLS = ("sh", "bash", "dash", "ksh", "zsh", outer_variable("SHELL"), outer_variable("BASH"))
_SETTING_OR_DURATION = re.compile(r"\w+=|[\d.]+[smhd]?\Z")
_RUNS_NO_FILE = re.compile(r"-[a-zA-Z]*[cns]")


class NamedScript(NamedTuple):
    how: Literal["load", "run"]
    position: int  # of its word
    paths: Values


def program_name(word: str) -> str:
    """`env` for `/usr/bin/env`."""
    if word.startswith(("/bin/", "/usr/bin/")):
        return last_name(word)
    return word


def program_position(words: Sequence[str], *, is_bats: bool) -> int:
    """The position of the program, past such words as `sudo -u root`."""
    position = 0
    while position < len(words):
        wrapper = program_name(words[position])
        options = _WRAPPERS.get(wrapper)
        if is_bats and words[position] == "run":
            options = ()
        if options is None:
            break
        position += 1
        while position < len(words) and _is_option(words[position]):
            if wrapper == "command" and words[position] in ("-v", "-V"):
                return len(words)  # it only asks where the program is
            position += 2 if words[position] in options else 1
    return min(position, len(words))


def _is_option(word: str) -> bool:
    return word.startswith("-") or bool(_SETTING_OR_DURATION.match(word))


def script_in(first: str, arguments: Sequence[Values], *, is_bats: bool) -> NamedScript | None:
    """`arguments` start with the program, whose word is written as `first`."""
    program, *rest = [values[0] for values in arguments]
    if program in ("source", ".") and rest:
        position = 2 if rest[0] == "--" and len(rest) > 1 else 1
        return NamedScript("load", position, arguments[position])
    if program == "load" and is_bats and rest:
        return NamedScript("load", 1, absolute(list(map(_as_helper, arguments[1])), [STARTED]))
    if _is_shell(program):
        script = _script_position(rest)
        if script is None:
            return None
        return NamedScript("run", script + 1, arguments[script + 1])
    paths = _as_programs(arguments[0], first)
    if paths:
        return NamedScript("run", 0, paths)
    return None


def _as_helper(path: str) -> str:
    """Bats adds the suffix."""
    if path.endswith((".bash", ".sh")):
        return path
    return f"{path}.bash"


def _as_programs(values: Values, written: str) -> Values:
    """The paths among the values of a command's first word. Other names are found on `PATH`."""
    paths = []
    for value in values:
        if written.startswith("$"):  # with no quotes, it may hold the arguments too
            value = value.partition(" ")[0]
        if "/" in value or not is_plain(value):
            paths.append(value)
    return paths


def _is_shell(program: str) -> bool:
    if program.startswith("/"):
        program = last_name(program)
    return program in _SHELLS


def _script_position(arguments: Sequence[str]) -> int | None:
    """The position of the script among the arguments of a shell."""
    position = 0
    while position < len(arguments):
        word = arguments[position]
        if not word.startswith(("-", "+")):
            return position
        if _RUNS_NO_FILE.match(word):
            return None
        takes_value = word.endswith(("o", "O")) or word in ("--rcfile", "--init-file")
        position += 2 if takes_value else 1
    return None
