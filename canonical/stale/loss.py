"""What a save has lost, and how. Revisions go by their position in the timeline."""

from itertools import pairwise
from typing import NamedTuple

from archline.canonical.format.other_layout import has_other_layout, have_one_layout
from archline.canonical.graph.alignment import Entries, Key, align
from archline.canonical.stale.corrections import changes_one_record
from archline.canonical.stale.fields import Field, agree_on, differing_fields, record_names
from archline.canonical.stale.makers import makers_of
from archline.canonical.stale.places import nearest_record
from archline.canonical.stale.positions import is_position, only_moves
from archline.canonical.stale.renames import nodes_by_id
from archline.canonical.stale.revisions import Revision
from archline.canonical.stale.undoing import is_edge_at, own_fields, undone_fields


class Loss(NamedTuple):
    base: int  # the revision that the save is a copy of
    undone: list[int]  # the revisions whose changes it undoes
    records: list[str]  # that lose something
    own_records: list[str]  # that the copy changes on its own account, up to the last revision
    place: Key  # the record of the last revision that is nearest to what is lost
    is_incidental: bool  # only edges are lost, with an older node that the save removes
    may_be_set_aside: bool  # only writes are lost, and they may have been restored or left unstaged
    changes_one_record: bool  # the save alters one record in place, and no other
    only_moves: bool  # the save has edits of its own, and they are all positions
    loses_only_positions: bool
    undoes_a_drag: bool  # a position is lost, and the save sets none of its own
    is_canonical: bool  # the save is, slips aside
    changes_layout: bool  # the save is not in the layout that the work was saved in
    undoes_the_store: bool  # the store wrote some of the work, whether or not it was committed


def find_loss(timeline: list[Revision], save: int, bases: list[int]) -> Loss | None:
    """What the revision `save` undoes, if it is a copy of one of `bases`."""
    base = _likeliest_base(timeline, save, bases)
    if base is None:
        return None
    states = _aligned_revisions(timeline, start=base)
    lost = _lost_fields(timeline, states, save)
    if not lost:
        return None
    may_be_set_aside = False
    if timeline[save].origin.sets_writes_aside:
        committed = {field: at for field, at in lost.items() if timeline[at].origin.kind != "write"}
        may_be_set_aside = not committed
        lost = committed or lost

    old = states[base]
    overwritten = states[save - 1]
    final = states[max(states)]
    removed_ids = nodes_by_id(old).keys() - nodes_by_id(final).keys()
    keys = [field.record for field in lost]
    data = timeline[save].read()
    makers = _makers(timeline, lost)
    own = own_fields(old, overwritten, final)
    return Loss(
        base=base,
        undone=sorted(set(lost.values())),
        records=record_names(lost),
        own_records=record_names(own),
        place=nearest_record(keys, overwritten, final),
        is_incidental=all(is_edge_at(overwritten.get(key), removed_ids) for key in keys),
        may_be_set_aside=may_be_set_aside,
        changes_one_record=changes_one_record(overwritten, states[save]),
        only_moves=only_moves(old, states[save]),
        loses_only_positions=all(map(is_position, lost)),
        undoes_a_drag=any(map(is_position, lost)) and not any(map(is_position, own)),
        is_canonical=not has_other_layout(data),
        changes_layout=not all(have_one_layout(data, maker.read()) for maker in makers),
        undoes_the_store=any(maker.origin.kind == "write" for maker in makers),
    )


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
        if undone_fields(old, new, copy):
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


def _lost_fields(
    timeline: list[Revision], states: dict[int, Entries], save: int
) -> dict[Field, int]:
    """What the save undoes and the last revision still lacks, with the revision that made it."""
    old = states[min(states)]
    final = states[max(states)]
    undone = undone_fields(old, states[save - 1], states[save])
    if _is_abandoned(timeline, states, save, undone):
        return {}
    lost = {}
    for field in undone:
        made_in = _revision_undone(timeline, save, _revisions_that_change(field, states))
        if made_in is not None and agree_on(field, old, final):
            lost[field] = made_in
    return lost


def _is_abandoned(
    timeline: list[Revision], states: dict[int, Entries], save: int, undone: list[Field]
) -> bool:
    """Whether the save was itself restored away: the work came back, or its own edits went."""
    later = [position for position in states if position > save]
    restores = [position for position in later if timeline[position].origin.sets_writes_aside]
    if not restores:
        return False
    old = states[min(states)]
    restored = states[restores[-1]]
    if any(agree_on(field, states[save - 1], restored) for field in undone):
        return True
    own = own_fields(old, states[save - 1], states[save])
    return len(own) > 0 and all(agree_on(field, old, restored) for field in own)


def _revisions_that_change(field: Field, states: dict[int, Entries]) -> list[int]:
    changing = []
    for previous, position in pairwise(states):
        if not agree_on(field, states[previous], states[position]):
            changing.append(position)
    return changing


def _revision_undone(timeline: list[Revision], save: int, changing: list[int]) -> int | None:
    """Of the revisions that change a field, the one whose work the save loses, if any."""
    before_save = [position for position in changing if position < save]
    if timeline[save].origin.sets_writes_aside:
        # A write that is set aside does not stand in for the commit that it changed again.
        not_written = [each for each in before_save if timeline[each].origin.kind != "write"]
        before_save = not_written or before_save
    if not before_save:
        return None
    made_in = before_save[-1]
    if timeline[made_in].origin.kind == "save":
        return None  # one save may well take back another
    last = changing[-1]
    if last > save and timeline[last].origin.kind == "write":
        return None  # the field was since set through the store, so its value is meant
    return made_in


def _makers(timeline: list[Revision], lost: dict[Field, int]) -> list[Revision]:
    """The writes, saves or commits in which the lost work was first seen."""
    fields_by_position: dict[int, list[Field]] = {}
    for field, position in lost.items():
        fields_by_position.setdefault(position, []).append(field)
    makers = []
    for position, fields in fields_by_position.items():
        makers += makers_of(timeline[position], fields)
    return makers
