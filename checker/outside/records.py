"""Findings from outside against the baseline: which are on record, held or paid."""

from collections.abc import Collection, Sequence

from archline.checker.debt.baseline import Baseline, BaselineRecord, new_record
from archline.checker.debt.following import followed_in_bulk
from archline.checker.debt.identity import Identity, Key
from archline.checker.debt.moves import Moves
from archline.checker.model.place import Place
from archline.checker.outside.held import place_of, sighting_of
from archline.checker.outside.holding import distrusted_tools
from archline.checker.outside.intake import Intake
from archline.checker.outside.reviewed import QuoteFinder, is_reviewers
from archline.checker.outside.scope import Scope
from archline.checker.outside.sightings import Sighting, identities_of
from archline.checker.project.past import Past


class OutsideRecords:
    """`given_up` are tools whose records are paid unless they are reported, whatever the doubts.

    Records are named by their positions in the baseline.
    """

    def __init__(
        self,
        baseline: Baseline,
        sightings: Sequence[Sighting],
        intake: Intake,
        past: Past,
        scope: Scope,
        given_up: Collection[str] = (),
    ) -> None:
        self._sightings = sightings
        self._identities = identities_of(sightings)
        self._texts = intake.texts
        moves = Moves(past.project.tree, past)
        self.records = self._as_of_today(baseline, moves)
        self._quoted_at = self._follow_quotes(QuoteFinder(intake.texts, moves))

        by_key: dict[Key, int] = {}
        for position, record in self.records.items():
            by_key.setdefault(record.identity.key, position)
        # For each sighting, its record if it has one.
        self.matches = [by_key.get(identity.key) for identity in self._identities]

        expected: dict[str, list[Identity]] = {}
        for record in self.records.values():
            if scope.has(record.identity.file or "") and record.tool not in given_up:
                expected.setdefault(record.tool, []).append(record.identity)
        distrusted = distrusted_tools(intake.accounts, expected, intake.texts)

        def is_paid(position: int) -> bool:
            record = self.records[position]
            file = record.identity.file or ""
            if not scope.has(file):
                return False
            if record.tool in given_up:
                return True
            if position in self._quoted_at:
                return self._quoted_at[position] is None
            account = intake.accounts.get(record.tool)
            if account is None or record.tool in distrusted:
                return False
            return file not in account.unread_files

        self.paid: list[int] = []
        self.held: list[int] = []
        for position in sorted(self.records.keys() - self.matches):
            if is_paid(position):
                self.paid.append(position)
            else:
                self.held.append(position)

    def held_sighting(self, position: int) -> Sighting:
        record = self.records[position]
        return sighting_of(record, self._quoted_at.get(position) or place_of(record, self._texts))

    def pruned(self) -> list[BaselineRecord]:
        """The records less what is paid, with paths and severities as they are now."""
        records = dict(self.records)
        for position in self.paid:
            del records[position]
        for sighting, match in zip(self._sightings, self.matches, strict=True):
            if match is not None:
                records[match] = records[match].with_notes(severity=sighting.severity)
        return list(records.values())

    def completed(self, today: str) -> list[BaselineRecord]:
        """The same, with a record for each sighting that has none."""
        return self.pruned() + self.new_records(today)

    def new_records(self, today: str) -> list[BaselineRecord]:
        records = []
        for position, sighting in enumerate(self._sightings):
            if self.matches[position] is None:
                notes = {"status": "open", "since": today, **sighting.notes()}
                records.append(new_record(self._identities[position], notes))
        return records

    def _as_of_today(self, baseline: Baseline, moves: Moves) -> dict[int, BaselineRecord]:
        """The records from outside, each with its file's path after any move."""
        stored = {at: record for at, record in enumerate(baseline.records) if record.tool}
        known = [record.identity for record in stored.values()]
        current = followed_in_bulk(known, self._identities, moves)
        records = {}
        for position, identity in zip(stored, current, strict=True):
            records[position] = stored[position].with_identity(identity)
        return records

    def _follow_quotes(self, finder: QuoteFinder) -> dict[int, Place | None]:
        """The place of each reviewer's record. One whose code has moved goes with it."""
        places = {}
        for position, record in self.records.items():
            if is_reviewers(record):
                place = places[position] = finder.place_of(record)
                if place is not None:
                    moved = record.identity.after({record.identity.file or "": place.file})
                    self.records[position] = record.with_identity(moved)
        return places
