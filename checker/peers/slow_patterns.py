"""Keeping a config's regular expression from holding up its translation for ever."""

import math
import re
from collections.abc import Sequence

from archline.checker.files.user_patterns import MOST_SECONDS, TooSlow, search_each

_MOST_ROUNDS_OF_GROUPS = 10_000  # `re` takes memory for each, even if it matches nothing
# With no more than these, and no repeated group, an expression has few ways to match a name.
_FEW_REPEATS = 3
_FEW_CHOICES = 6


def slowness_of(expression: str, names: Sequence[str]) -> str:
    """Why the expression must not be run on the names, or "" if it may. It must be a valid one.

    One that could backtrack much is tried in a process that can be stopped.
    """
    counts = re.findall(r"\)\{0*(\d+)", expression)
    if math.prod(max(int(count), 1) for count in counts) > _MOST_ROUNDS_OF_GROUPS:
        return f"repeats groups more than the limit of {_MOST_ROUNDS_OF_GROUPS:,} times"
    repeats = len(re.findall(r"[*+{]", expression))
    choices = len(re.findall(r"[*+{?(]", expression.replace("(?", "(")))
    if repeats > _FEW_REPEATS or choices > _FEW_CHOICES or re.search(r"\)[*+{]", expression):
        try:
            search_each([expression], names)
        except TooSlow:
            return f"ran past the limit of {MOST_SECONDS} seconds"
    return ""
