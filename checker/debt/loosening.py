"""What a change to the baseline excuses that was not excused before."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.canonical.base.wording import plural, some
from archline.checker.debt import BASELINE_FILE
from archline.checker.debt.baseline import Baseline, load_baseline, readable_baseline
from archline.checker.debt.cover import with_unnamed_parts
from archline.checker.debt.following import followed, followed_in_bulk
from archline.checker.debt.identity import Identity
from archline.checker.debt.matching import Known
from archline.checker.debt.moves import Moves
from archline.checker.model.place import Place
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.project import Project


class Loosening(NamedTuple):
    place: Place
    words: str  # they follow "this change"
    record_ids: Sequence[str]


def loosening_of_baseline(project: Project, change: ChangeContext) -> Loosening | None:
    """The records that excuse more than the baseline did before the change, if there are any."""
    baseline = load_baseline(project.tree)
    old_baseline = readable_baseline(change.before.tree)
    if not old_baseline.exists:  # it is the first, or is being restored
        return None
    assert change.past is not None
    moves = Moves(project.tree, change.past)
    old_amounts = _added_own(baseline, old_baseline, moves)
    old_amounts.update(dict.fromkeys(_added_outside(baseline, old_baseline, moves), 0))
    added = [at for at, record in enumerate(baseline.records) if record.identity in old_amounts]
    if not added:
        return None
    records = [baseline.records[position] for position in added]
    raised = []  # words for each of those that was on record with a lower amount
    for identity, old_amount in old_amounts.items():
        if 0 < old_amount < identity.amount:
            raised.append(f"{_name_of(identity)} from {old_amount:,} to {identity.amount:,}")
    codes = sorted({record.identity.code for record in records})
    words = f"adds {plural(len(added), 'finding')} to the baseline ({some(codes)})"
    if len(raised) == len(added):
        words = f"raises {plural(len(raised), 'amount')} in the baseline ({some(raised)})"
    place = Place(BASELINE_FILE, baseline.line_of(added[0]))
    return Loosening(place, words, [record.id for record in records])


def _added_own(baseline: Baseline, old_baseline: Baseline, moves: Moves) -> dict[Identity, int]:
    """Those that the old baseline did not cover, each with the amount that it had there."""
    old = [record.identity for record in old_baseline.records if not record.tool]
    new = [record.identity for record in baseline.records if not record.tool]
    edited = set(new).difference(old)
    if not edited:
        return {}
    known = Known(with_unnamed_parts(followed(old, new, moves), new, moves, moves.past))
    added = {}
    for written, covered in zip(new, with_unnamed_parts(new, new, moves, moves.past), strict=True):
        if written in edited and known.position_of(covered) is None:
            added[written] = known.amount_of(covered)
    return added


def _added_outside(baseline: Baseline, old_baseline: Baseline, moves: Moves) -> set[Identity]:
    """Those that the old baseline lacked, or had only for a warning."""
    old = [record for record in old_baseline.records if record.tool]
    new = [record for record in baseline.records if record.tool]
    identities = [record.identity for record in new]
    current = followed_in_bulk([record.identity for record in old], identities, moves)
    errors = {now for record, now in zip(old, current, strict=True) if not record.is_of_a_warning}
    graver = {record.identity for record in new if not record.is_of_a_warning} - errors
    return set(identities).difference(current) | graver


def _name_of(excess: Identity) -> str:
    """The file, folder or node that is over a limit."""
    about = dict(excess.about)
    return about.get("file") or about.get("folder") or about.get("node", excess.code)
