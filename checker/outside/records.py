"""Findings from outside against the baseline: which are on record, held or paid."""

import posixpath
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
        self._intake = intake
        self._scope = scope
        self._given_up = given_up
        self.records = {at: record for at, record in enumerate(baseline.records) if record.tool}
        self._identities = identities_of(_by_recorded_marks(sightings, self.records.values()))

        moves = Moves(past.project.tree, past)
        self._follow_findings(moves)
        self._follow_files_of_absent_tools(moves)
        self._quoted_at = self._follow_quotes(QuoteFinder(intake.texts, moves))
        self.matches = self._matches()  # for each sighting, its record if it has one

        self._distrusted = distrusted_tools(intake.accounts, self._expected(), intake.texts)
        self.paid: list[int] = []
        self.held: list[int] = []
        for position in sorted(self.records.keys() - self.matches):
            if self._is_paid(position):
                self.paid.append(position)
            else:
                self.held.append(position)

    def held_sighting(self, position: int) -> Sighting:
        record = self.records[position]
        place = self._quoted_at.get(position) or place_of(record, self._intake.texts)
        return sighting_of(record, place)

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

    def _follow_findings(self, moves: Moves) -> None:
        known = [record.identity for record in self.records.values()]
        current = followed_in_bulk(known, self._identities, moves)
        for position, identity in zip(list(self.records), current, strict=True):
            self.records[position] = self.records[position].with_identity(identity)

    def _follow_files_of_absent_tools(self, moves: Moves) -> None:
        """Such a record has no finding to follow, so any file of its kind may be its own."""
        absent = {}
        for position, record in self.records.items():
            if record.tool not in self._intake.accounts and not is_reviewers(record):
                absent[position] = record.identity.file or ""
        gone = list(filter(moves.is_gone, set(absent.values())))
        if not gone:
            return
        suffixes = {posixpath.splitext(path)[1] for path in gone}
        paths = self._intake.texts.tree.paths
        alike = [path for path in paths if posixpath.splitext(path)[1] in suffixes]
        new_by_old = moves.pair_up(gone, alike)
        for position in absent:
            self._move(position, new_by_old)

    def _follow_quotes(self, finder: QuoteFinder) -> dict[int, Place | None]:
        """The place of each reviewer's record. One whose code has moved goes with it."""
        places = {}
        for position, record in self.records.items():
            if is_reviewers(record):
                place = finder.place_of(record)
                places[position] = place
                if place is not None:
                    self._move(position, {record.identity.file or "": place.file})
        return places

    def _move(self, position: int, new_by_old: dict[str, str]) -> None:
        record = self.records[position]
        self.records[position] = record.with_identity(record.identity.after(new_by_old))

    def _matches(self) -> list[int | None]:
        """The record of a warning does not excuse an error."""
        for_any: dict[Key, int] = {}
        for_errors: dict[Key, int] = {}
        for position, record in self.records.items():
            for_any.setdefault(record.identity.key, position)
            if not record.is_of_a_warning:
                for_errors.setdefault(record.identity.key, position)
        matches = []
        for sighting, identity in zip(self._sightings, self._identities, strict=True):
            by_key = for_errors if sighting.severity == "error" else for_any
            matches.append(by_key.get(identity.key))
        return matches

    def _expected(self) -> dict[str, list[Identity]]:
        """By tool, what it should have looked for."""
        expected: dict[str, list[Identity]] = {}
        for record in self.records.values():
            if self._scope.has(record.identity.file or "") and record.tool not in self._given_up:
                expected.setdefault(record.tool, []).append(record.identity)
        return expected

    def _is_paid(self, position: int) -> bool:
        """For a record that no sighting matches."""
        record = self.records[position]
        file = record.identity.file or ""
        if not self._scope.has(file):
            return False
        if record.tool in self._given_up:
            return True
        if position in self._quoted_at:
            return self._quoted_at[position] is None
        account = self._intake.accounts.get(record.tool)
        if account is None or record.tool in self._distrusted or file in account.unread_files:
            return False
        # No tool has seen a file that lies outside a sparse checkout.
        return not self._intake.texts.tree.has(file) or bool(self._intake.disk.real_path(file))


def _by_recorded_marks(
    sightings: Sequence[Sighting], records: Collection[BaselineRecord]
) -> list[Sighting]:
    """Each sighting with the version of its fingerprint that is on record, if one is."""
    recorded = {dict(record.identity.about).get("fingerprint") for record in records}
    chosen = []
    for sighting in sightings:
        marks = [mark for mark in (sighting.mark, *sighting.older_marks) if mark.digest in recorded]
        chosen.append(sighting._replace(mark=marks[0]) if marks else sighting)
    return chosen
