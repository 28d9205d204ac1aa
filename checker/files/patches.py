"""How one file differs between two trees, line by line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class PatchLine(NamedTuple):
    sign: str  # "+", "-" or " "
    number: int  # in the new file. A removed line has that of the line after it
    text: str


class Patch(NamedTuple):
    path: str
    old_path: str
    status: str  # "added", "deleted", "renamed" or "edited"
    is_binary: bool  # to git, which then gives no lines
    lines: Sequence[PatchLine]
    new_mode: str = ""  # such as "100755", if the file is new or its mode changes


def coarse_diff(old: Sequence[str], new: Sequence[str]) -> Iterator[PatchLine]:
    """All the lines of both. Those from the first that differs to the last count as changed."""
    start = _alike_at_start(old, new)
    same_at_end = _alike_at_start(old[start:][::-1], new[start:][::-1])
    for number, text in enumerate(new[:start], start=1):
        yield PatchLine(" ", number, text)
    for text in old[start : len(old) - same_at_end]:
        yield PatchLine("-", start + 1, text)
    for number, text in enumerate(new[start:], start=start + 1):
        yield PatchLine("+" if number <= len(new) - same_at_end else " ", number, text)


def _alike_at_start(first: Sequence[str], second: Sequence[str]) -> int:
    count = 0
    while count < min(len(first), len(second)) and first[count] == second[count]:
        count += 1
    return count
