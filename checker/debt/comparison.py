"""A report against the baseline: which findings are on record, and which records are paid."""

from collections.abc import Iterator
from functools import cached_property

from archline.checker.debt.baseline import UNRECORDABLE, Baseline, Record, new_record
from archline.checker.debt.identity import Identity, Subject, identity_of, match, merged
from archline.checker.engine.report import Report
from archline.checker.matrix.reader import Matrix
from archline.checker.model.codes import BINDING_STARTS, UNCHECKED
from archline.checker.model.diagram_file import split_name
from archline.checker.model.findings import Finding
from archline.checker.project.project import BOUNDARIES_FILE, Project
from archline.checker.project.selection import Scope

_BROKEN = (*UNCHECKED, "UML028_UNKNOWN_PARENT")
# What a run raises when it only holds a diagram to the tree and the code.
_BINDING = ("SRC_", *BINDING_STARTS)


class Ledger:
    """`report` has every finding of a run over `scope`, recorded or not."""

    def __init__(self, baseline: Baseline, report: Report, project: Project, scope: Scope) -> None:
        self.baseline = baseline
        self._report, self._project, self._scope = report, project, scope
        recordable = [found for found in report.findings if found.code not in UNRECORDABLE]
        identities = list(map(identity_of, recordable))
        positions = match(
            [record.identity for record in baseline.records], identities, project.tree
        )

        self.recorded: list[tuple[Finding, Record]] = []
        self._continued: dict[int, list[Identity]] = {}
        self._new: list[Identity] = []
        for finding, identity, position in zip(recordable, identities, positions, strict=True):
            if position is None:
                self._new.append(identity)
            else:
                self.recorded.append((finding, baseline.records[position]))
                self._continued.setdefault(position, []).append(identity)

    def paid(self) -> list[int]:
        """The positions of the records whose finding this run would have raised, and did not."""
        grown: dict[Subject, set[str]] = {}
        for identity in self._new:
            grown.setdefault(identity.subject, set()).update(identity.parts)
        return [
            position
            for position, record in enumerate(self.baseline.records)
            if position not in self._continued
            and record.identity.parts.isdisjoint(grown.get(record.identity.subject, ()))
            and self._was_looked_for(record.identity)
        ]

    def pruned(self) -> list[Record]:
        """The records less what is paid, with paths and parts as they are now."""
        return list(self._pruned())

    def completed(self, today: str) -> list[Record]:
        """The same, with a record for each finding that has none."""
        records = self.pruned()
        by_subject: dict[Subject, list[int]] = {}
        for position, record in enumerate(records):
            by_subject.setdefault(record.identity.subject, []).append(position)
        absorbed = set[int]()
        for identity in merged(self._new):
            # A tangle that has grown, or a file that imports more, keeps its record's history.
            kin = [
                at
                for at in by_subject.get(identity.subject, ())
                if identity.has_path_parts
                or not identity.parts.isdisjoint(records[at].identity.parts)
            ]
            if not kin:
                records.append(new_record(identity, today))
                continue
            kept = records[kin[0]].identity.parts if identity.has_path_parts else frozenset()
            grown = identity._replace(parts=identity.parts | kept)
            records[kin[0]] = records[kin[0]]._replace(identity=grown)
            absorbed.update(kin[1:])
        return [record for position, record in enumerate(records) if position not in absorbed]

    def _pruned(self) -> Iterator[Record]:
        paid = set(self.paid())
        still = {(identity.subject, part) for identity in self._new for part in identity.parts}
        for position, record in enumerate(self.baseline.records):
            if position not in self._continued or not self._was_looked_for(record.identity):
                if position not in paid:
                    yield record
                continue
            first, *split_off = merged(self._continued[position])
            # A part stays on record while a finding that has grown beyond the record has it.
            kept = {part for part in record.identity.parts if (first.subject, part) in still}
            yield record._replace(identity=first._replace(parts=first.parts | kept))
            for identity in split_off:  # a tangle has come apart
                yield new_record(identity, "")._replace(notes=record.notes)

    def _was_looked_for(self, identity: Identity) -> bool:
        """Otherwise the record is held: nothing says that its finding is gone."""
        project, scope, fields = self._project, self._scope, identity.fields
        file = split_name(fields["diagram"])[0] or BOUNDARIES_FILE
        if self._went_unread(file, fields.get("file")):
            return False
        if not project.tree.has(file):
            # It may have moved, to a place that this run did not look at or could not read.
            return scope.whole and not any(f.code in _BROKEN for f in self._report.findings)
        if file == BOUNDARIES_FILE:
            return scope.boundaries or scope.whole
        if file in scope.files or (file in scope.bound and identity.code.startswith(_BINDING)):
            return all(map(self._is_usable, project.matrices_of(file)))
        governed = project.governed.get(file, ()) if file in scope.matrices else None
        return governed is not None and not any(self._went_unread(d, None) for d in governed)

    def _is_usable(self, matrix: str) -> bool:
        return self._project.has_matrix(matrix) and isinstance(self._project.matrix(matrix), Matrix)

    def _went_unread(self, file: str, source: str | None) -> bool:
        return file in self._unread or source in self._unread

    @cached_property
    def _unread(self) -> set[str]:
        files = set[str]()
        for finding in self._report.findings:
            if finding.code in _BROKEN:
                files.add(split_name(finding.diagram or finding.place.file)[0])
            elif finding.code == "SRC_UNREADABLE":
                files.update(finding.evidence.get("files", [finding.place.file]))
        return files
