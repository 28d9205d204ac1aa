"""Which earlier changes a saved graph undoes. Revisions go by their position in the timeline."""

from itertools import pairwise
from typing import NamedTuple

from archline.canonical.graph.alignment import Entries, align
from archline.canonical.graph.document import Document, end_texts
from archline.canonical.stale.fields import Field, agree_on, differing_fields, record_names
from archline.canonical.stale.renames import nodes_by_id, renames_newer_work
from archline.canonical.stale.revisions import Revision


class Loss(NamedTuple):
    base: int  # the revision that the save is a copy of
    undone: list[int]  # the revisions whose changes it undoes
    records: list[str]  # that lose something
    own_records: list[str]  # that differ from the base in the last revision
    is_incidental: bool  # only edges are lost, with an older node that the save removes


def find_loss(timeline: list[Revision], save: int, bases: list[int]) -> Loss | None:
    """What the revision `save` undoes, if it is a copy of one of `bases`."""
    base = _likeliest_base(timeline, save, bases)
    if base is None:
        return None
    states = _aligned_revisions(timeline, start=base)
    old = states[base]
    overwritten = states[save - 1]
    final = states[max(states)]
    lost: dict[Field, int] = {}  # with the revision that made the lost change
    for field in _undone_fields(old, overwritten, states[save]):
        made_in = _revision_undone(timeline, save, _revisions_that_change(field, states))
        if made_in is not None and agree_on(field, old, final):
            lost[field] = made_in
    if not lost:
        return None
    removed_ids = nodes_by_id(old).keys() - nodes_by_id(final).keys()
    lost_records = [overwritten.get(field.record) for field in lost]
    return Loss(
        base=base,
        undone=sorted(set(lost.values())),
        records=record_names(lost),
        own_records=record_names(differing_fields(old, final)),
        is_incidental=all(_is_edge_at(record, removed_ids) for record in lost_records),
    )


def keeps_a_change(old: Document, new: Document, copy: Document) -> bool:
    """Whether `copy` has any of the changes from `old` to `new`."""
    old_entries, new_entries, copy_entries = align(old, new, copy)
    changed = differing_fields(old_entries, new_entries)
    return any(agree_on(field, new_entries, copy_entries) for field in changed)


def _likeliest_base(timeline: list[Revision], save: int, bases: list[int]) -> int | None:
    """Of the bases that the save goes back to, the one that it differs least from."""
    overwritten = timeline[save - 1].document
    saved = timeline[save].document
    if overwritten is None or saved is None:
        return None
    distances: dict[int, int] = {}
    for base in sorted(bases, reverse=True):  # so that the newest wins a tie
        document = timeline[base].document
        if document is None:
            continue
        old, new, copy = align(document, overwritten, saved)
        if _undone_fields(old, new, copy):
            distances[base] = len(list(differing_fields(old, copy)))
    return min(distances, key=lambda base: distances[base], default=None)


def _aligned_revisions(timeline: list[Revision], *, start: int) -> dict[int, Entries]:
    """The entries of each revision from `start` on that can be read."""
    documents = {}
    for position in range(start, len(timeline)):
        document = timeline[position].document
        if document is not None:
            documents[position] = document
    return dict(zip(documents, align(*documents.values()), strict=True))


def _undone_fields(old: Entries, new: Entries, copy: Entries) -> list[Field]:
    """The changes from `old` to `new` that `copy` undoes; none, if it keeps any of them."""
    undone = []
    for field in differing_fields(old, new):
        if field.name is not None and field.record not in copy:
            continue  # deleting a record says nothing about its fields
        if agree_on(field, new, copy):
            return []
        if agree_on(field, old, copy):
            undone.append(field)
    if undone and renames_newer_work(old, new, copy):
        return []
    return undone


def _revisions_that_change(field: Field, states: dict[int, Entries]) -> list[int]:
    changing = []
    for previous, position in pairwise(states):
        if not agree_on(field, states[previous], states[position]):
            changing.append(position)
    return changing


def _revision_undone(timeline: list[Revision], save: int, changing: list[int]) -> int | None:
    """Of the revisions that change a field, the one whose work the save loses, if any."""
    before_save = [position for position in changing if position < save]
    if not before_save:
        return None
    made_in = before_save[-1]
    if timeline[made_in].origin.kind == "save":
        return None  # one save may well take back another
    last = changing[-1]
    if last > save and timeline[last].origin.kind == "write":
        return None  # the field was since set through the store, so its value is meant
    return made_in


def _is_edge_at(record: object, node_ids: set[str]) -> bool:
    return not node_ids.isdisjoint(end_texts(record))
