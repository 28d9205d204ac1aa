"""The folders that a compiler's arguments make it search for headers."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

Rank = Literal["quotes only", "ordinary", "system", "last"]
RANKS: tuple[Rank, ...] = ("quotes only", "ordinary", "system", "last")  # in the order of search

# A flag that starts another comes after it.
_FLAGS: dict[str, Rank] = {
    "-I": "ordinary",
    "--include-directory-after": "last",
    "--include-directory": "ordinary",
    "--include-path": "ordinary",
    "-iquote": "quotes only",
    "-isystem-after": "last",
    "-isystem": "system",
    "-cxx-isystem": "system",
    "-idirafter": "last",
    "-imsvc": "system",
    "-external:I": "system",
}
_MICROSOFT_FLAGS: dict[str, Rank] = {"/I": "ordinary", "/imsvc": "system", "/external:I": "system"}
_ALL_FLAGS = _FLAGS | _MICROSOFT_FLAGS
_STARTS = tuple(_ALL_FLAGS)
_PASSING_ON = ("-Xclang", "-Xpreprocessor", "-Xcompiler")

# `shlex` would take the `\` in a Windows path for an escape, and is slow on a large database.
_ARGUMENT = re.compile(r"""(?> " (?> \\["\\] | [^"] )*+ " | '[^']*+' | \\[ "'] | \S )++""", re.X)
_QUOTING = re.compile(
    r""" "(?P<double> (?> \\["\\] | [^"] )*+ )" | '(?P<single>[^']*+)'
                         | \\(?P<escaped>[ "']) """,
    re.X,
)
_DRIVE = re.compile(r"[A-Za-z]:/")


class SearchedFolder(NamedTuple):
    rank: Rank
    path: str  # as `portable` leaves it


def split_command(command: str) -> list[str]:
    arguments = _ARGUMENT.findall(command)
    if '"' in command or "'" in command or "\\ " in command:
        return [_QUOTING.sub(_unquoted, argument) for argument in arguments]
    return arguments


def _unquoted(found: re.Match[str]) -> str:
    return found["double"] or found["single"] or found["escaped"] or ""


def portable(path: str) -> str:
    """A path of any system in the form of POSIX: `C:\\src` becomes `/c:/src`."""
    path = path.replace("\\", "/")
    if _DRIVE.match(path):
        path = f"/{path[0].lower()}{path[1:]}"
    return posixpath.normpath(path)


def searched_folders(arguments: Sequence[str]) -> Iterator[SearchedFolder]:
    remaining = (argument for argument in arguments if argument not in _PASSING_ON)
    for argument in remaining:
        if not argument.startswith(_STARTS) or argument == "-I-":
            continue
        flag = next(flag for flag in _STARTS if argument.startswith(flag))
        path = argument.removeprefix(flag).removeprefix("=").strip() or next(remaining, "")
        if path:
            yield SearchedFolder(_ALL_FLAGS[flag], portable(path))
