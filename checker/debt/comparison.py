"""A run's findings against the baseline: which are on record, and which records are paid.

What only a new or a missing finding needs is imported there, for the row "hook with reconcile,
Django".
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.debt.baseline import Baseline, BaselineRecord, new_record, with_unique_ids
from archline.checker.debt.identity import Identity, combined, identities_of
from archline.checker.debt.matching import Known, naming_new_parts
from archline.checker.model.findings import Finding, split_part
from archline.checker.project.past import Past, Survey

if TYPE_CHECKING:
    from archline.checker.debt.moves import Moves
    from archline.checker.debt.sight import Sight


class BaselineComparison:
    """The records of other tools take no part: `checker/outside` sees to them."""

    def __init__(self, baseline: Baseline, survey: Survey, past: Past) -> None:
        baseline = baseline.without_outside_records()
        self.baseline = baseline
        self._survey = survey
        self._past = past
        self.recorded: list[Finding] = []  # each with its record's id and status
        self.unrecorded = [finding for finding in survey.findings if not finding.code.recordable]
        self._excused: dict[int, list[Identity]] = {}  # by the position of their record
        self._new: list[Identity] = []  # of the findings that could be recorded, and are not

        recordable = [finding for finding in survey.findings if finding.code.recordable]
        identities = identities_of(recordable)
        recorded = [record.identity for record in baseline.records]
        self._cover = Known(recorded)
        if None in map(self._cover.position_of, identities):
            from archline.checker.debt.cover import cover_of

            self._cover = cover_of(recorded, identities, self._moves, past)
        for finding, identity in zip(recordable, identities, strict=True):
            position = self._cover.position_of(identity)
            if position is None:
                self.unrecorded.append(naming_new_parts(finding, identity, self._cover))
                self._new.append(identity)
            else:
                excuse = baseline.records[position].excuse
                self.recorded.append(finding.with_status("recorded", excuse))
                self._excused.setdefault(position, []).append(identity)

    def paid_positions(self) -> list[int]:
        """The records whose finding this run would have raised, and did not."""
        paid = []
        for position, identity in enumerate(self._cover.identities):
            if position in self._excused or self._parts_in_grown_finding(identity):
                continue
            if not self._is_exceeded(identity) and not self._is_held(identity):
                paid.append(position)
        return paid

    def pruned(self) -> list[BaselineRecord]:
        """The records less what is paid, with paths and parts as now, and no amount higher."""
        return with_unique_ids(self._unpaid_records())

    def completed(self, today: str) -> list[BaselineRecord]:
        """The same, with a record for each finding that has none."""
        records = list(self._unpaid_records())
        on_record = Known([record.identity for record in records])
        continued: set[int] = set()  # each goes to one finding, even if its tangle has come apart
        absorbed: set[int] = set()
        for identity in combined(self._new):
            grown_from = [each for each in on_record.overlapping(identity) if each not in continued]
            continued.update(grown_from)
            if not grown_from:
                records.append(new_record(identity, {"status": "open", "since": today}))
                continue
            # It keeps the first record's history. Tangles that have joined need only that one.
            first, *others = grown_from
            parts = identity.parts.union(*(records[each].identity.parts for each in grown_from))
            if identity.own_parts and not self._is_held(records[first].identity):
                parts = identity.parts
            records[first] = records[first].with_identity(identity.with_parts(parts))
            absorbed.update(others)
        kept = [record for position, record in enumerate(records) if position not in absorbed]
        return with_unique_ids(kept)

    def _unpaid_records(self) -> Iterator[BaselineRecord]:
        paid = set(self.paid_positions())
        for position, record in enumerate(self.baseline.records):
            if position in paid:
                continue
            identity = self._cover.identities[position]
            if self._is_held(identity):
                yield record.with_identity(_with_kinds_of(record.identity, identity))
                continue
            first, *split_off = self._what_is_left(identity, self._excused.get(position, []))
            yield record.with_identity(first)
            for each in split_off:
                yield new_record(each, record.notes)

    def _what_is_left(self, identity: Identity, excused: list[Identity]) -> list[Identity]:
        """Several, if a tangle has come apart or a folder's files have."""
        if self._is_exceeded(identity):
            return [identity]
        # A part stays on record while a finding that has grown beyond the record has it.
        still_there = identity.with_parts(self._parts_in_grown_finding(identity))
        if not still_there.parts:
            return combined(excused)
        if not identity.own_parts or not excused:
            return combined([still_there, *excused])
        first, *others = combined(excused)
        return [first.with_parts(first.parts | still_there.parts), *others]

    def _is_held(self, identity: Identity) -> bool:
        """Whether its finding, or a part of it, may only be out of sight."""
        if not self._survey.has_selected(identity.owner, identity.code):
            return True
        if not self._sight.would_have_seen(identity):
            return True
        file = identity.file
        if file is None or not self._sight.unread_code or not self._moves.is_gone(file):
            return False
        return bool(self._moves.pair_up([file], self._sight.unread_code))

    def _is_exceeded(self, identity: Identity) -> bool:
        """Whether its finding has outgrown its amount. That pays nothing."""
        return bool(identity.amount) and self._grown.has_key_of(identity)

    def _parts_in_grown_finding(self, identity: Identity) -> frozenset[str]:
        """Those of its parts that an unrecorded finding has too."""
        return identity.parts - self._grown.new_parts(identity)

    @cached_property
    def _sight(self) -> Sight:
        from archline.checker.debt.sight import Sight

        return Sight(self._survey)

    @cached_property
    def _moves(self) -> Moves:
        from archline.checker.debt.moves import Moves

        return Moves(self._survey.project.tree, self._past)

    @cached_property
    def _grown(self) -> Known:
        return Known(self._new)


def _with_kinds_of(stored: Identity, identity: Identity) -> Identity:
    """A held record gains no kind of part, since what was seen of it may not be all."""
    kinds = {split_part(part).kind for part in stored.parts}
    return identity.with_parts(part for part in identity.parts if split_part(part).kind in kinds)
