"""Running a regular expression that the user wrote, which may backtrack for ever."""

import json
import re
import subprocess
import sys
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from archline.canonical.base.errors import InvalidInput, LimitExceeded

MOST_SECONDS = 5
# `re` cannot be interrupted on every system, so it runs in a process that can be stopped. Each
# program prints a line for each pattern, so the lines that came tell which one was too slow.
_FIND_ALL = """\
import json, re, sys
patterns, text = json.load(sys.stdin)
for pattern in patterns:
    print(json.dumps(re.findall(pattern, text, re.MULTILINE)), flush=True)
"""
_SEARCH_EACH = """\
import json, re, sys
patterns, names = json.load(sys.stdin)
for pattern in patterns:
    by_groups = {}
    for position, found in enumerate(map(re.compile(pattern).search, names)):
        if found:
            by_groups.setdefault(tuple(found.groupdict("").items()), []).append(position)
    print(json.dumps(list(by_groups.items())), flush=True)
"""


class TooSlow(LimitExceeded):
    def __init__(self, pattern: str) -> None:
        super().__init__(f"its pattern ran past the limit of {MOST_SECONDS} seconds")
        self.pattern = pattern


class Matches(NamedTuple):
    """The names from which a pattern's named groups take the same texts, by their positions."""

    groups: Mapping[str, str]
    positions: Sequence[int]


def fault_of(pattern: str) -> str:
    """Why it is no regular expression, or "" if it is one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(pattern)
    except (re.error, RecursionError, OverflowError, ValueError) as error:
        return str(error)
    return ""


def count_groups(pattern: str) -> int:
    """Raises `InvalidInput` if the pattern is no regular expression."""
    fault = fault_of(pattern)
    if fault:
        raise InvalidInput(f"its pattern is not a regular expression: {fault}")
    with warnings.catch_warnings(action="ignore"):
        return re.compile(pattern).groups


def find_all(pattern: str, text: str) -> list[str]:
    """What the pattern's one group matches, each time. Raises `InvalidInput`."""
    found: list[str] = _run(_FIND_ALL, [pattern], text)[0]
    return found


def search_each(patterns: Sequence[str], names: Sequence[str]) -> list[list[Matches]]:
    """For each pattern, the names that have a match. Raises `InvalidInput`."""
    if not patterns or not names:
        return [[] for _ in patterns]
    results = []
    for answer in _run(_SEARCH_EACH, patterns, names):
        results.append([Matches(dict(groups), positions) for groups, positions in answer])
    return results


def _run(program: str, patterns: Sequence[str], subject: object) -> list[Any]:
    command = [sys.executable, "-I", "-S", "-c", program]
    request = json.dumps([patterns, subject]).encode()
    try:
        done = subprocess.run(command, input=request, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired as expired:
        finished = (expired.stdout or b"").count(b"\n")
        raise TooSlow(patterns[min(finished, len(patterns) - 1)]) from None
    if done.returncode != 0:
        raise InvalidInput("its pattern could not be run")
    return list(map(json.loads, done.stdout.splitlines()))
