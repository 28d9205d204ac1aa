"""Which word of a command names the program, and which names a script that it loads or runs."""

import re
from collections.abc import Sequence

from archline.checker.languages.support.scripts.folding import (
    Values,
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


def program_position(words: Sequence[str], *, is_bats: bool) -> int:
    """The position of the program, past such words as `sudo -u root`."""
    position = 0
    while position < len(words):
        wrapper = last_name(words[position])
        if words[position].startswith(("/bin/", "/usr/bin/")) or wrapper == words[position]:
            options = _WRAPPERS.get(wrapper)
        else:
            options = None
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


def as_programs(values: Values, written: str) -> Values:
    """The paths among the values of a command's first word. Other names are found on `PATH`."""
    paths = []
    for value in values:
        if written.startswith("$"):  # with no quotes, it may hold the arguments too
            value = value.partition(" ")[0]
        if "/" in value or not is_plain(value):
            paths.append(value)
    return paths


def is_shell(program: str) -> bool:
    if program.startswith("/"):
        program = last_name(program)
    return program in _SHELLS


def script_position(arguments: Sequence[str]) -> int | None:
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
