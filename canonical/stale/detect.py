"""Telling an old copy, saved over newer work, from an ordinary edit."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from archline.canonical.stale.revisions import Revision, Step, possible_bases

if TYPE_CHECKING:
    from archline.canonical.stale.undoing import Loss

_MANY_STEPS = 2
_MANY_RECORDS = 3


class StaleSave(NamedTuple):
    undone: Sequence[Step]  # oldest first
    records: Sequence[str]  # that lose something
    own: Sequence[str]  # the records that the copy changes on its own account
    spans: Sequence[tuple[Revision, Revision]]  # the lost work: from each first to its second
    incidental: bool  # whether removing a node accounts for all that is lost

    def is_error(self, author: str) -> bool:
        """Anything less looks just like an amend or a change of mind."""
        # A merge brings in work that this file's own history does not itemise.
        foreign = any(
            step.kind == "merge" or (step.kind == "commit" and step.author != author)
            for step in self.undone
        )
        wide = len(self.undone) >= _MANY_STEPS or len(self.records) >= _MANY_RECORDS
        return bool(self.own) and (foreign or wide) and not self.incidental


def stale_saves(timeline: list[Revision]) -> Iterator[StaleSave]:
    """The saves that lost work which the last revision still lacks. `timeline` is oldest first.

    Each save is held against what came before it, so a later write by the store cannot hide it.
    """
    for position, saved in enumerate(timeline):
        if saved.step.kind != "save" or position < 2:
            continue
        bases = list(possible_bases(timeline[: position - 1], timeline[position - 1], saved))
        if not bases:
            continue
        from archline.canonical.stale.undoing import find_loss  # lines settle most commits

        if loss := find_loss(timeline, position, bases):
            yield _described(loss, timeline, position)


def _described(loss: "Loss", timeline: list[Revision], position: int) -> StaleSave:
    spans, start = [], loss.base
    for at in range(loss.base + 1, position + 1):
        # An earlier save is left out: it may be a stale one itself.
        if timeline[at].step.kind == "save":
            if start < at - 1:
                spans.append((timeline[start], timeline[at - 1]))
            start = at
    return StaleSave(
        [timeline[at].step for at in loss.steps], loss.records, loss.own, spans, loss.incidental
    )
