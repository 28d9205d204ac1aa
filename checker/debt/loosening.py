"""What a change to the baseline excuses that was not excused before."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.canonical.base.wording import plural, some
from archline.checker.debt import BASELINE_FILE
from archline.checker.debt.baseline import BaselineError, load_baseline
from archline.checker.debt.matching import match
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
    try:
        old_baseline = load_baseline(change.before.tree)
    except BaselineError:
        return None  # it is being restored
    old = [record.identity.after(change.renames) for record in old_baseline.records]
    new = [record.identity.after(change.renames) for record in baseline.records]
    old_positions = match(old, new, project.tree)
    added = [position for position, was_at in enumerate(old_positions) if was_at is None]
    if not added:
        return None
    records = [baseline.records[position] for position in added]
    codes = sorted({record.identity.code for record in records})
    words = f"adds {plural(len(added), 'finding')} to the baseline ({some(codes)})"
    place = Place(BASELINE_FILE, baseline.line_of(added[0]))
    return Loosening(place, words, [record.id for record in records])
