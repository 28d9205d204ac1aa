"""Which findings from outside a change has added. No older run is at hand, so lines decide."""

from archline.canonical.base.cached import cached_property
from archline.checker.config.policy import Policy
from archline.checker.debt.baseline import BaselineRecord, readable_baseline
from archline.checker.model.findings import Status
from archline.checker.outside.intake import fits_tree, means_unread
from archline.checker.outside.scope import ChangedLines
from archline.checker.outside.sightings import Sighting
from archline.checker.outside.texts import Texts
from archline.checker.project.change_context import ChangeContext


class OutsideGate:
    def __init__(
        self, change: ChangeContext, lines: ChangedLines, policy: Policy, texts: Texts
    ) -> None:
        self._change = change
        self._lines = lines
        self._policy = policy
        self._texts = texts
        self._old_texts = Texts(change.before.tree)

    def status_of(self, sighting: Sighting, record: BaselineRecord | None) -> Status:
        is_changed = self._is_changed(sighting)
        if record is None:
            return "new" if is_changed else "old"
        if not is_changed or self._is_excused(sighting, record):
            return "recorded"
        return "new"

    def _is_changed(self, sighting: Sighting) -> bool:
        """One that has no place in the tree cannot be shown to be old."""
        place = sighting.place
        if sighting.reviewer or not fits_tree(place, self._texts):
            return True
        if means_unread(sighting):  # a parser often stops far from the damage
            place = place._replace(line=None)
        return self._lines.has(place, sighting.more_lines)

    def _is_excused(self, sighting: Sighting, record: BaselineRecord) -> bool:
        """As `NewDebt` has it for archline's own findings."""
        if self._old_ids is not None and record.id in self._old_ids:
            if sighting.reviewer:
                return not self._lines.has(sighting.place)  # or it is a new copy of the quote
            return not self._was_paid(sighting)
        if self._policy.always_blocks(sighting.code.name):
            return False
        if self._old_ids is None:
            # A first baseline is no loosening, so it excuses nothing that is sure to be new.
            return self._change.is_merge() or not fits_tree(sighting.place, self._texts)
        return True  # adding the record is RULES_LOOSENED

    def _was_paid(self, sighting: Sighting) -> bool:
        """Whether the base had the record, and no longer the line."""
        old_path = self._change.renames.old_path(sighting.place.file)
        if sighting.mark.source != "text" or not self._old_texts.lines(old_path):
            return False
        return not self._old_texts.lines_with_digest(old_path, sighting.mark.digest)

    @cached_property
    def _old_ids(self) -> set[str] | None:
        """Those of the base's records. None if it had no baseline."""
        baseline = readable_baseline(self._change.before.tree)
        if not baseline.exists:
            return None
        return {record.id for record in baseline.records}
