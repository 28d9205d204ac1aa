"""A request to save the page's edits, and what may come of it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from archline.canonical.base.errors import ArchlineError
from archline.canonical.format.layout import entry_line
from archline.canonical.graph.equality import ABSENT
from archline.canonical.merge.values import Conflict

Edit = Mapping[str, Any]  # as `edit_shapes.py` has it


class SaveRequest(NamedTuple):
    path: str
    rev: str  # that the user was looking at
    edits: Sequence[Edit]
    overrule: str | None = None  # a rev whose conflicts the user has seen, and settled their way


class Saved(NamedTuple):
    rev: str
    own_rev: str  # of the request's rev with only these edits. A later request may start from it
    is_merged: bool  # whether the file holds others' work that the request's rev lacks
    undo: Edit | None  # None if nothing has changed
    notes: Sequence[str] = ()


class Conflicted(ArchlineError):
    """The edits clash with what the file has at `rev`. Nothing was written."""

    def __init__(self, path: str, rev: str, conflicts: Sequence[Conflict]) -> None:
        super().__init__(f"{path} has changed meanwhile, where this edit changes it too")
        self.rev = rev
        self.conflicts = conflicts


class FileUnavailable(ArchlineError):
    """The file is broken, gone or cannot be written. The same edits may succeed later."""


def line_of(record: Any) -> str | None:
    """One side of a conflict as the file would have it, or None if that side has no such record."""
    if record is ABSENT:
        return None
    return entry_line(record).decode()
