"""Findings from outside against the baseline: which are on record, held or paid."""

from collections.abc import Collection, Sequence

from archline.checker.debt.baseline import Baseline, BaselineRecord, new_record
from archline.checker.debt.following import followed
from archline.checker.debt.identity import Identity, Key
from archline.checker.debt.moves import Moves
from archline.checker.model.codes import REVIEW_TOOL
from archline.checker.outside.held import quote_is_gone
from archline.checker.outside.holding import distrusted_tools
from archline.checker.outside.intake import Intake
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
        self._moves = Moves(past.project.tree, past)
        self.records = self._as_of_today(baseline)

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

        def is_paid(record: BaselineRecord) -> bool:
            file = record.identity.file or ""
            if not scope.has(file):
                return False
            if record.tool in given_up or quote_is_gone(record, intake.texts):
                return True
            account = intake.accounts.get(record.tool)
            if account is None or record.tool in distrusted:
                return False
            return file not in account.unread_files

        self.paid: list[int] = []
        self.held: list[int] = []
        for position in sorted(self.records.keys() - self.matches):
            if is_paid(self.records[position]):
                self.paid.append(position)
            else:
                self.held.append(position)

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

    def _as_of_today(self, baseline: Baseline) -> dict[int, BaselineRecord]:
        """The records from outside, each with its file's path after any move."""
        stored = {at: record for at, record in enumerate(baseline.records) if record.tool}
        known = [record.identity for record in stored.values()]
        records = {}
        for position, identity in zip(
            stored, followed(known, self._identities, self._moves), strict=True
        ):
            records[position] = self._following_its_quote(stored[position].with_identity(identity))
        return records

    def _following_its_quote(self, record: BaselineRecord) -> BaselineRecord:
        """A reviewer's record has no finding to follow, so the files with its quote stand in."""
        file = record.identity.file or ""
        if record.tool != REVIEW_TOOL or not self._moves.is_gone(file):
            return record
        quote = str(record.notes.get("quote", ""))
        suffix = file.rpartition(".")[2]
        paths = [path for path in self._texts.tree.paths if path.endswith(suffix)]
        quoting = [path for path in paths if self._texts.lines_with_quote(path, quote)]
        return record.with_identity(record.identity.after(self._moves.pair_up([file], quoting)))
