"""Finding stale saves: old copies of a graph that were saved over newer work."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.canonical.stale.revisions import Origin, Revision, possible_bases

_MANY_STEPS = 2
_MANY_RECORDS = 3


class StaleSave(NamedTuple):
    undone: Sequence[Origin]  # oldest first
    records: Sequence[str]  # that lose something
    own_records: Sequence[str]  # the records that the copy changes on its own account
    spans: Sequence[tuple[Revision, Revision]]  # the lost work: from each first to its second
    is_incidental: bool  # whether removing a node accounts for all that is lost

    def is_error(self, author: str) -> bool:
        """Whether the copy has edits of its own, and undoes much work or someone else's.

        Any other stale save looks just like an amended commit or a change of mind.
        """
        if not self.own_records or self.is_incidental:
            return False
        if len(self.undone) >= _MANY_STEPS or len(self.records) >= _MANY_RECORDS:
            return True
        return any(_is_by_someone_else(origin, author) for origin in self.undone)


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
        *earlier, overwritten = timeline[:position]
        bases = list(possible_bases(earlier, overwritten, saved))
        if not bases:
            continue
        # Imported late for the row "hook, that graph staged": lines settle most commits.
        from archline.canonical.stale.undoing import find_loss

        loss = find_loss(timeline, position, bases)
        if loss is not None:
            yield StaleSave(
                undone=[timeline[undone].origin for undone in loss.undone],
                records=loss.records,
                own_records=loss.own_records,
                spans=_spans_between_saves(timeline, loss.base, position),
                is_incidental=loss.is_incidental,
            )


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
