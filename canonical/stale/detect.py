"""Finding stale saves: old copies of a graph that were saved over newer work."""

from collections.abc import Iterator, Sequence
from typing import Literal

from archline.canonical.stale.bases import possible_bases
from archline.canonical.stale.loss import Loss, find_loss
from archline.canonical.stale.revisions import Origin, Revision

_MANY_STEPS = 2
_MANY_RECORDS = 3

# What shows that a second writer was at work.
Trace = Literal["layout", "positions", "store", "author", "co-author", "size", "drag"]


class StaleSave:
    """The revision `saved`, with what it has lost."""

    def __init__(self, timeline: list[Revision], position: int, loss: Loss) -> None:
        self.saved = timeline[position]
        self.loss = loss
        self.undone: Sequence[Origin] = [timeline[undone].origin for undone in loss.undone]
        self.spans = _spans_between_saves(timeline, loss.base, position)

    @property
    def is_worth_reporting(self) -> bool:
        """False if a restore explains it, and nothing speaks of a second writer."""
        if self.saved.origin.is_in_doubt:
            return True
        return not (self.loss.may_be_set_aside and self.loss.is_canonical)

    def trace(self, author: str) -> Trace | None:
        """What makes it an error when `author` commits it.

        With no trace it looks just like an amended commit or a change of mind, and is a warning.
        """
        loss = self.loss
        if loss.is_incidental or loss.may_be_set_aside:
            return None
        if loss.changes_layout and not loss.is_canonical:
            return "layout"
        is_own_undo = self._is_undone_by_its_maker(author)
        if loss.only_moves and not (is_own_undo and loss.loses_only_positions):
            return "positions"
        if loss.changes_one_record or is_own_undo:
            return None
        if any(origin.kind == "write" for origin in self.undone):
            return "store"  # git has no copy of that work
        if loss.own_records:
            return self._trace_beside_edits(author)
        if len(self.undone) >= _MANY_STEPS:
            return "size"
        return None

    def _trace_beside_edits(self, author: str) -> Trace | None:
        """These count only if the save has edits of its own. Anyone may take back one commit."""
        loss = self.loss
        if any(_is_by_someone_else(origin, author) for origin in self.undone):
            return "author"
        if any(set(origin.co_authors) - {author} for origin in self.undone):
            return "co-author"
        if loss.undoes_the_store:
            return "store"
        if loss.changes_layout:
            return "layout"
        if len(self.undone) >= _MANY_STEPS or len(loss.records) >= _MANY_RECORDS:
            return "size"
        if loss.undoes_a_drag:
            return "drag"
        return None

    def _is_undone_by_its_maker(self, author: str) -> bool:
        """Whether it undoes one commit of `author`, which was saved in the same foreign layout."""
        if self.loss.is_canonical or self.loss.changes_layout or len(self.undone) > 1:
            return False
        [origin] = self.undone
        return origin.kind == "commit" and origin.author == author


def _is_by_someone_else(origin: Origin, author: str) -> bool:
    # A merge brings in work that this file's own history does not itemise.
    if origin.kind == "merge":
        return True
    return origin.kind == "commit" and origin.author != author


def stale_saves(timeline: list[Revision]) -> Iterator[StaleSave]:
    """The saves that lost work which the last revision still lacks. `timeline` is oldest first.

    Each save is held against what came before it, so a later write by the store cannot hide it.
    """
    # A stale save needs a revision to be a copy of, and a later one to overwrite.
    for position in range(2, len(timeline)):
        saved = timeline[position]
        if saved.origin.kind != "save":
            continue
        *earlier, overwritten = [revision.read for revision in timeline[:position]]
        bases = list(possible_bases(earlier, overwritten, saved.read))
        if not bases:
            continue
        loss = find_loss(timeline, position, bases)
        if loss is not None:
            yield StaleSave(timeline, position, loss)


def _spans_between_saves(
    timeline: list[Revision], base: int, save: int
) -> list[tuple[Revision, Revision]]:
    """The first and last revision of each stretch of work from `base` to just before `save`.

    What an earlier save changed is left out, since it may be a stale one itself.
    """
    spans = []
    start = base
    for position in range(base + 1, save + 1):
        if timeline[position].origin.kind == "save":
            end = position - 1
            if start < end:
                spans.append((timeline[start], timeline[end]))
            start = position
    return spans
