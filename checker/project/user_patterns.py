"""Running a regular expression that the user wrote, which may backtrack for ever."""

import json
import re
import subprocess
import sys
import warnings

from archline.canonical.base.errors import InvalidInput, LimitExceeded

MOST_SECONDS = 5
# `re` cannot be interrupted on every system, so it runs in a process that can be stopped.
_PROGRAM = """\
import json, re, sys
pattern, text = json.load(sys.stdin)
json.dump(re.findall(pattern, text, re.MULTILINE), sys.stdout)
"""


def count_groups(pattern: str) -> int:
    """Raises `InvalidInput` if the pattern is no regular expression."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.compile(pattern).groups
    except (re.error, RecursionError, OverflowError) as error:
        raise InvalidInput(f"its pattern is not a regular expression: {error}") from None


def find_all(pattern: str, text: str) -> list[str]:
    """What the pattern's one group matches, each time. Raises `InvalidInput`."""
    command = [sys.executable, "-I", "-S", "-c", _PROGRAM]
    request = json.dumps([pattern, text]).encode()
    try:
        done = subprocess.run(command, input=request, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise LimitExceeded(f"its pattern ran past the limit of {MOST_SECONDS} seconds") from None
    if done.returncode != 0:
        raise InvalidInput("its pattern could not be run")
    found: list[str] = json.loads(done.stdout)
    return found
