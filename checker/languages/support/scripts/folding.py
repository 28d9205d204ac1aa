"""The value of a computed path, as far as a script's own text tells it.

A value is a string in which a mark stands for what only the resolver knows, or nobody does. So
`$(dirname "$0")/lib.sh` is `STARTED + "/lib.sh"`. An expression has a list of values, since a
variable may be set in several branches, or by a loop.
"""

import re
from collections.abc import Iterable

# The marks are characters for private use, which no real path has.
HERE = "\ue000"  # the script's folder
STARTED = "\ue001"  # the folder of the script that was started, which may have loaded this one
ROOT = "\ue002"  # the repository's root
WORKING = "\ue003"  # the working folder in which the script was started
UNKNOWN = "\ue004"
OWN_NAME = "\ue005"
_VARIABLE = "\ue006"  # on both sides of the name of a variable that the script does not set
TESTED_NAME = "\ue007"  # `Cart.ps1`, where the script's own name is `Cart.Tests.ps1`
PAST_A_LIMIT = f"{UNKNOWN}\ue008"  # unknown only because there was too much to keep

THIS_SCRIPT = f"{HERE}/{OWN_NAME}"
STARTED_SCRIPT = f"{STARTED}/{OWN_NAME}"
PLACES = (HERE, STARTED, ROOT, WORKING)

Values = list[str]

# A few lines such as `a=$a$a` would otherwise fill the memory.
_MOST_VALUES = 256
_LONGEST_VALUE = 500
LIMITS_CAUSE = (
    f"a path has more than {_MOST_VALUES} possible values, or is computed "
    f"and has more than {_LONGEST_VALUE} characters"
)

_MARK = re.compile("[\ue000-\ue008]")
_FROM_A_VARIABLE = re.compile(f"{_VARIABLE}([^{_VARIABLE}]+){_VARIABLE}")
_ABSOLUTE = re.compile(r"[/~\ue000-\ue004\ue006]|[A-Za-z]+:")


def outer_variable(name: str) -> str:
    """The value of a variable that another script sets, or the environment."""
    return f"{_VARIABLE}{name}{_VARIABLE}"


def leading_variable(value: str) -> tuple[str, str]:
    """The name of the outer variable with which a value starts, or else "", and the rest."""
    found = _FROM_A_VARIABLE.match(value)
    if found is None:
        return "", value
    return found[1], value[found.end() :]


def is_plain(value: str) -> bool:
    return _MARK.search(value) is None


def may_be_located(value: str) -> bool:
    """Whether all but its start is known, and that is a place or a variable."""
    if value.startswith(PLACES):
        return is_plain(value[1:])
    name, rest = leading_variable(value)
    return bool(name) and is_plain(rest)


def unknown_from(value: str) -> str:
    """What is made of a value in a way that is not followed. A passed limit stays in sight."""
    if PAST_A_LIMIT in value:
        return PAST_A_LIMIT
    return UNKNOWN


def may_hide_a_script(how: str, paths: Values) -> bool:
    """Whether a limit has cost some of the paths. Most of what is run is no script."""
    if not any(PAST_A_LIMIT in path for path in paths):
        return False
    return how != "run" or any(path.startswith(PLACES) or may_be_located(path) for path in paths)


def either(values: Iterable[str]) -> Values:
    distinct = list(dict.fromkeys(values))
    if len(distinct) > _MOST_VALUES:
        return [*distinct[: _MOST_VALUES - 1], PAST_A_LIMIT]
    return distinct


def concatenated(starts: Values, ends: Values, between: str = "") -> Values:
    values: Values = []
    for start in starts:
        if len(values) > _MOST_VALUES:
            values.append(PAST_A_LIMIT)
            break
        for end in ends:
            value = start + between + end
            if len(value) > _LONGEST_VALUE:
                place = value[0] if value.startswith(PLACES) else ""
                value = place + PAST_A_LIMIT
            values.append(value)
    return either(values)


def absolute(paths: Values, working_folders: Values) -> Values:
    """The paths, with those that are relative taken from a working folder."""
    values = []
    for path in paths:
        if _ABSOLUTE.match(path):
            values.append(_from_last_place(path))
        elif path:
            values += concatenated(working_folders, [path], "/")
    return either(values) or [UNKNOWN]


def _from_last_place(path: str) -> str:
    """Scripts write `$PWD/$0` where they have found `$0` to be relative."""
    if not path.startswith(PLACES):
        return path
    return path[max(map(path.rfind, PLACES)) :]


def parent(path: str) -> str:
    """The folder that holds it, as `dirname` gives it."""
    folder, slash, name = path.rstrip("/").rpartition("/")
    if name == OWN_NAME or (is_plain(name) and name not in (".", "..")):
        if not slash:
            return "."
        return folder or "/"
    if may_be_located(path) or is_plain(path):
        return path.rstrip("/") + "/.."
    return unknown_from(path)


def last_name(path: str) -> str:
    return path.rpartition("/")[2]
