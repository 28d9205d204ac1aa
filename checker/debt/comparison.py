"""A run's findings against the baseline: which are on record, and which records are paid."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from archline.checker.debt.baseline import Baseline, BaselineRecord, new_record, with_unique_ids
from archline.checker.debt.identity import Identity, Key, combined, identity_of, parts_by_key
from archline.checker.debt.matching import match
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.model.diagram_file import path_in_name
from archline.checker.model.findings import Excuse, Finding
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection


class BaselineComparison:
    """`findings` are all that a run over `selection` raised."""

    def __init__(
        self,
        baseline: Baseline,
        findings: Sequence[Finding],
        project: Project,
        selection: Selection,
    ) -> None:
        self.baseline = baseline
        self._seen = _WhatTheRunSaw(findings, project, selection)
        self.recorded: list[Finding] = []  # each with its record's id and status
        self.unrecorded = [finding for finding in findings if not finding.code.recordable]
        self._excused: dict[int, list[Identity]] = {}  # by the position of their record
        self._new: list[Identity] = []  # of the findings that could be recorded, and are not

        recordable = [finding for finding in findings if finding.code.recordable]
        identities = list(map(identity_of, recordable))
        known = [record.identity for record in baseline.records]
        positions = match(known, identities, project.tree)
        for finding, identity, position in zip(recordable, identities, positions, strict=True):
            if position is None:
                self.unrecorded.append(finding)
                self._new.append(identity)
            else:
                record = baseline.records[position]
                excuse = Excuse(record.id, record.status)
                self.recorded.append(finding.with_status("recorded", excuse))
                self._excused.setdefault(position, []).append(identity)

    def paid_positions(self) -> list[int]:
        """The records whose finding this run would have raised, and did not."""
        paid = []
        for position, record in enumerate(self.baseline.records):
            if position in self._excused or self._parts_in_grown_finding(record.identity):
                continue
            if self._seen.would_have_seen(record.identity):
                paid.append(position)
        return paid

    def pruned(self) -> list[BaselineRecord]:
        """The records less what is paid, with paths and parts as they are now."""
        return with_unique_ids(self._unpaid_records())

    def completed(self, today: str) -> list[BaselineRecord]:
        """The same, with a record for each finding that has none."""
        records = list(self._unpaid_records())
        by_key: dict[Key, list[int]] = {}
        for position, record in enumerate(records):
            by_key.setdefault(record.identity.key, []).append(position)

        absorbed: set[int] = set()
        for identity in combined(self._new):
            same_key = by_key.get(identity.key, ())
            grown_from = [each for each in same_key if _has_grown(records[each].identity, identity)]
            if not grown_from:
                records.append(new_record(identity, {"status": "open", "since": today}))
                continue
            # It keeps the first record's history. Tangles that have joined need only that one.
            first, *others = grown_from
            if identity.file is not None:
                identity = identity.with_parts(identity.parts | records[first].identity.parts)
            records[first] = records[first].with_identity(identity)
            absorbed.update(others)
        kept = [record for position, record in enumerate(records) if position not in absorbed]
        return with_unique_ids(kept)

    def _unpaid_records(self) -> Iterator[BaselineRecord]:
        paid = set(self.paid_positions())
        for position, record in enumerate(self.baseline.records):
            if position in paid:
                continue
            if position not in self._excused or not self._seen.would_have_seen(record.identity):
                yield record
                continue
            first, *split_off = combined(self._excused[position])
            # A part stays on record while a finding that has grown beyond the record has it.
            still_there = self._parts_in_grown_finding(first.with_parts(record.identity.parts))
            yield record.with_identity(first.with_parts(first.parts | still_there))
            for identity in split_off:  # a tangle has come apart
                yield new_record(identity, record.notes)

    def _parts_in_grown_finding(self, identity: Identity) -> frozenset[str]:
        """Those of its parts that an unrecorded finding with the same key has too."""
        return identity.parts.intersection(self._new_parts.get(identity.key, ()))

    @cached_property
    def _new_parts(self) -> dict[Key, set[str]]:
        return parts_by_key(self._new)


def _has_grown(old: Identity, new: Identity) -> bool:
    """Whether `new` is the same file importing more, or the same tangle with more edges."""
    return new.file is not None or not new.parts.isdisjoint(old.parts)


class _WhatTheRunSaw:
    """What a run could see. A record is paid only if its finding would have been seen."""

    def __init__(
        self,
        findings: Sequence[Finding],
        project: Project,
        selection: Selection,
    ) -> None:
        self._project = project
        self._selection = selection
        self._saw_every_diagram = selection.is_whole
        self._unread: set[str] = set()
        for finding in findings:
            self._unread.update(finding.unread_files)
            if finding.code.hides_findings:
                self._unread.add(path_in_name(finding.owner))
                self._saw_every_diagram = False

    def would_have_seen(self, identity: Identity) -> bool:
        selection = self._selection
        matrices = self._project.matrices
        path = path_in_name(identity.diagram) or BOUNDARIES_FILE
        if path in self._unread or identity.file in self._unread:
            return False
        if not self._project.tree.has(path):
            # It may have moved, to a place that this run did not look at or could not read.
            return self._saw_every_diagram
        if path == BOUNDARIES_FILE:
            return selection.boundaries or selection.is_whole
        if path in selection.files or (path in selection.bound and self._is_binding(identity)):
            return all(map(matrices.get, matrices.paths_for_file(path)))
        if path in selection.matrices:
            return self._unread.isdisjoint(matrices.governed.get(path, ()))
        return False

    def _is_binding(self, identity: Identity) -> bool:
        code = self._project.codes.get(identity.code)
        return code is not None and code.is_about_binding
