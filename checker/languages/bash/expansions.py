"""What the shell's expansions, and the programs that work on paths, make of known values."""

import re
from collections.abc import Sequence

from archline.checker.languages.support.scripts.folding import (
    ROOT,
    UNKNOWN,
    Values,
    absolute,
    concatenated,
    either,
    is_plain,
    last_name,
    may_be_located,
    parent,
    unknown_from,
)

_ALTERNATIVES = re.compile(r"\{([^{},]*+,[^{}]*+)\}")
_SILENT = ("", "cd", "pushd", "popd", "exit", "return", "true", ":", "unset", "set", "[", "[[")


def with_operator(values: Values, operator: str, operands: Values) -> Values:
    """The values of `${name<operator><operand>}`."""
    if operator.endswith("?") or (not operator and operands == [""]):
        return values
    if operator.endswith(("-", "=")):
        if all(map(_is_set, values)):
            return values
        return either([*filter(None, values), *operands])
    if operator == "%" and len(operands) == 1:
        return either(_without_ending(value, operands[0]) for value in values)
    if operator == "##" and operands == ["*/"]:
        return either(map(_base_name, values))
    return [UNKNOWN]


def _is_set(value: str) -> bool:
    return bool(value) and (is_plain(value) or "/" in value or len(value) == 1) and value != UNKNOWN


def _without_ending(value: str, pattern: str) -> str:
    if pattern == "/":
        return value.removesuffix("/")
    if re.fullmatch(r"(?:/\*){1,100}", pattern):
        for _ in range(pattern.count("/")):
            value = value[:-1] if value.endswith("/") else parent(value)
        return value
    if "*" not in pattern and is_plain(pattern) and value.endswith(pattern):
        return value.removesuffix(pattern)
    return unknown_from(value)


def _base_name(path: str) -> str:
    name = last_name(path)
    if is_plain(name) and "*" not in name:
        return name
    return unknown_from(name)


def with_braces_expanded(value: str) -> Values:
    """`a.sh` and `b.sh` for `{a,b}.sh`."""
    values = [""]
    for number, piece in enumerate(_ALTERNATIVES.split(value)):
        is_list = number % 2 == 1
        values = concatenated(values, piece.split(",") if is_list else [piece])
    return values


def output_of(program: str, arguments: Sequence[Values], working_folders: Values) -> Values:
    """What a command prints. It is empty for one that prints nothing."""
    if program in _SILENT:
        return []
    if program == "pwd":
        return working_folders
    words = [values[0] for values in arguments]
    if program == "git" and "rev-parse" in words and "--show-toplevel" in words:
        return _repository(words, arguments, working_folders)
    if program == "find" and arguments:
        return _found(arguments[0], words[1:])
    operands = [values for values in arguments if not values[0].startswith("-")]
    if program == "printf" and words[:1] in (["%s"], ["%s\\n"]):
        program = "echo"
        operands = operands[1:]
    if len(operands) != 1 or any(word.startswith("--relative") for word in words):
        return [UNKNOWN]
    [paths] = operands
    if program == "echo" or (program == "ls" and all("*" in path for path in paths)):
        return paths
    if program == "dirname":
        return either(map(parent, paths))
    if program == "basename":
        return either(map(_base_name, paths))
    if program in ("readlink", "greadlink", "realpath", "grealpath", "cygpath"):
        return absolute(paths, working_folders)
    return [UNKNOWN]


def _repository(words: list[str], arguments: Sequence[Values], working_folders: Values) -> Values:
    if words[0] == "-C":
        working_folders = absolute(arguments[1], working_folders)
    if any(map(may_be_located, working_folders)):
        return [ROOT]
    return [UNKNOWN]


def _found(folders: Values, options: list[str]) -> Values:
    """The glob for a `find` that asks for a name and nothing else."""
    tests = dict(zip(options[::2], options[1::2], strict=False))
    name = tests.pop("-name", UNKNOWN)
    between = "/**/"
    if tests.get("-maxdepth") == "1":
        between = "/"
        del tests["-maxdepth"]
    if tests not in ({}, {"-type": "f"}):
        return [UNKNOWN]
    return concatenated(folders, [name], between)
