"""How one file differs between two trees, line by line."""

from collections.abc import Sequence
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
