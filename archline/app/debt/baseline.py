"""Writing the baseline file."""

import contextlib
import os
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from archline.app.debt.days import today
from archline.app.outside.joining import disk_of
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import replace_file
from archline.canonical.base.line_ends import line_end_of, with_line_end
from archline.canonical.base.lock import write_lock
from archline.canonical.base.wording import did_you_mean, plural, quote
from archline.checker.debt import BASELINE_FILE
from archline.checker.debt.baseline import (
    STATUSES,
    Baseline,
    BaselineError,
    BaselineRecord,
    parse_baseline,
    with_unique_ids,
)
from archline.checker.debt.comparison import BaselineComparison
from archline.checker.model.codes import REVIEW_TOOL
from archline.checker.model.findings import Finding
from archline.checker.model.fixes import Redraw
from archline.checker.outside.accounts import notes_on
from archline.checker.outside.intake import Intake
from archline.checker.outside.joining import counted
from archline.checker.outside.records import OutsideRecords
from archline.checker.outside.runs import ToolRun
from archline.checker.outside.scope import ChangedLines, Scope
from archline.checker.outside.sightings import Sighting
from archline.checker.project.selection import select_everything
from archline.hooks.workspace import Workspace

RECORD_STATUSES = tuple(STATUSES)


class BaselineUpdate(NamedTuple):
    """How many records the baseline has now, and how many came and went."""

    total: int
    added: int
    removed: int
    changed: int  # in their paths or their parts
    codes: list[str]  # of each record that it has now
    unrecordable: list[Finding]  # the errors that no record can excuse
    notices: Sequence[str] = ()  # of records that were held, or were not carried over


class MarkedRecord(NamedTuple):
    id: str
    code: str


def update_baseline(
    session: Session, *, add: bool, runs: Sequence[ToolRun] = (), given_up: Collection[str] = ()
) -> BaselineUpdate:
    """Drop the records that are paid, and with `add`, record the findings that have none.

    The tools that are `given_up` keep only the records that `runs` report.
    """
    with session.working_project() as project:
        survey, past = session.survey(project, select_everything(project))
        with _locked_baseline(session.workspace) as file:
            notice = ""
            if add:
                notice = file.fall_back_on_git()
            comparison = BaselineComparison(file.baseline, survey, past)
            _require_tools(file.baseline, given_up, runs)
            intake = Intake(project, disk_of(session.workspace), Scope(), runs)
            sightings = counted(intake.sightings, project.config, ChangedLines({}))
            outside = OutsideRecords(file.baseline, sightings, intake, past, Scope(), given_up)
            if add:
                records = comparison.completed(today()) + outside.completed(today())
            else:
                records = comparison.pruned() + outside.pruned()
            records = with_unique_ids(records)
            file.write(records)

    problems = list(survey.findings)
    notices = [notice, *notes_on(intake.accounts.values())]
    if add:
        problems += filter(None, map(project.config.with_severity, intake.failures))
    else:  # which has done all that it was asked to
        notices += [failure.message for failure in intake.failures]
    held = Counter(outside.records[position].tool for position in outside.held)
    notices += _notices_of_absent_tools(held, intake.accounts)

    old_ids = {record.id for record in file.baseline.records}
    new_ids = {record.id for record in records}
    identities = {(record.id, record.identity) for record in file.baseline.records}
    kept = [record for record in records if record.id in old_ids]
    return BaselineUpdate(
        total=len(new_ids),
        added=len(new_ids - old_ids),
        removed=len(old_ids - new_ids),
        changed=len({(record.id, record.identity) for record in kept} - identities),
        codes=[record.identity.code for record in records],
        unrecordable=list(filter(_is_unrecordable_error, problems)),
        notices=list(filter(None, notices)),
    )


def record_sightings(session: Session, sightings: Sequence[Sighting]) -> int:
    """Record a reviewer's findings, and change nothing else. Returns how many had no record."""
    with session.working_project() as project, _locked_baseline(session.workspace) as file:
        past = session.past(project, select_everything(project, may_be_empty=True))
        intake = Intake(project, disk_of(session.workspace), Scope(), runs=())
        # The quote of a deleted file is gone already, so its record would be paid at once.
        sightings = [each for each in sightings if project.tree.has(each.place.file)]
        sightings = counted(sightings, project.config, ChangedLines({}))
        outside = OutsideRecords(file.baseline, sightings, intake, past, Scope())
        added = outside.new_records(today())
        file.write(with_unique_ids([*file.baseline.records, *added]))
    return len(added)


def mark_record(
    session: Session, id_start: str, status: str, reason: str | None, until: str | None = None
) -> MarkedRecord:
    """Set the status of the one record whose id starts with `id_start`, for good or until a day."""
    with _locked_baseline(session.workspace) as file:
        records = list(file.baseline.records)
        matches = [record for record in records if record.id.startswith(id_start)]
        if len(matches) != 1:
            found = plural(len(matches), "record")
            raise ArchlineError(f"{BASELINE_FILE} has {found} with an id that starts {id_start}")
        [record] = matches
        notes = record.notes | {"status": status}
        if status != record.status:
            notes.pop("reason", None)  # it was for the old one
        notes.pop("until", None)
        if reason is not None:
            notes["reason"] = reason
        if until is not None:
            notes["until"] = until
        records[records.index(record)] = record._replace(notes=notes)
        file.write(records)
    return MarkedRecord(record.id, record.identity.code)


def _require_tools(baseline: Baseline, names: Collection[str], runs: Sequence[ToolRun]) -> None:
    known = {record.tool for record in baseline.records}.union(run.tool for run in runs)
    for name in names:
        if name not in known:
            hint = did_you_mean(name, sorted(known - {""}))
            raise ArchlineError(f"the baseline has no record of a tool {quote(name)}; {hint}")


def _notices_of_absent_tools(held: Counter[str], present: Collection[str]) -> Iterator[str]:
    for tool, count in sorted(held.items()):
        if tool not in present and tool != REVIEW_TOOL:
            yield (
                f"Kept {plural(count, 'record')} of {tool}, which did not run. "
                f"`archline baseline --prune {tool}` would drop them."
            )


def _is_unrecordable_error(finding: Finding) -> bool:
    if isinstance(finding.fix.edit, Redraw):  # no record depends on a picture
        return False
    return not finding.code.recordable and finding.severity == "error"


class _BaselineFile:
    """The baseline as it was read from `target`. It is empty if the file has been removed.

    One that only lies outside a sparse checkout is read from the index.
    """

    def __init__(self, workspace: Workspace, target: str) -> None:
        self._workspace = workspace
        self._target = target
        self._path = workspace.path_of(target)
        self._seen = workspace.read_if_present(self._path)
        if self._seen is None:
            self.baseline = Baseline()
        else:
            self.baseline = parse_baseline(self._seen)
        self._written = list(self.baseline.records)

    def fall_back_on_git(self) -> str:
        """Start from the staged copy of a file that was removed. Returns what to tell the user."""
        git = self._workspace.git
        if self._seen is not None or git is None or not git.fields("ls-files", "-z", self._path):
            return ""
        try:
            self.baseline = parse_baseline(git.blob(f":{self._path}", self._path))
        except (OSError, BaselineError):
            return (
                f"{BASELINE_FILE} was removed, and git's copy is damaged or in conflict, so no "
                "status, reason or date was carried over. To get them back, copy them from "
                f"`git log --patch --all -- {BASELINE_FILE}`."
            )
        return (
            f"{BASELINE_FILE} was removed, so statuses, reasons and dates come from git's copy. "
            "Edits that were never staged are not carried over. To start afresh, run "
            f"`git rm -f {BASELINE_FILE}` first."
        )

    def write(self, records: Sequence[BaselineRecord]) -> None:
        """Replace the records, unless they are the same."""
        if list(records) == self._written:
            return
        self._workspace.require_checked_out(self._path)
        os.makedirs(os.path.dirname(self._target), exist_ok=True)
        data = with_line_end(self.baseline.serialize(records), line_end_of(self._seen or b""))
        scratch = self._workspace.history_of(self._target).scratch()
        replace_file(self._target, data, seen=self._seen, scratch=scratch)


@contextlib.contextmanager
def _locked_baseline(workspace: Workspace) -> Iterator[_BaselineFile]:
    target = workspace.confined(BASELINE_FILE)
    # A lock is on a file's folder. The baseline's may not exist yet, so this locks the root.
    with write_lock(workspace.on_disk("archline")):
        yield _BaselineFile(workspace, target)
