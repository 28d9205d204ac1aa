"""Writing the baseline file."""

import contextlib
import datetime
import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.canonical.base.files import read_if_present, replace_file
from archline.canonical.base.lock import write_lock
from archline.canonical.store.history import History
from archline.checker.debt import BASELINE_FILE
from archline.checker.debt.baseline import Baseline, Record, parse_baseline, with_unique_ids
from archline.checker.debt.ledger import Ledger
from archline.checker.engine.run import judge_without_baseline
from archline.checker.model.findings import Finding
from archline.checker.project import selection as scopes
from archline.checker.project.project import Project
from archline.hooks.workspace import Workspace


class Update(NamedTuple):
    before: Sequence[Record]
    after: Sequence[Record]
    findings: list[Finding]  # all that there are


@contextlib.contextmanager
def editing_baseline(workspace: Workspace) -> Iterator[tuple[Baseline, list[Record]]]:
    """Yields the baseline on disk, and a list of its records to change in place."""
    path = workspace.confined(BASELINE_FILE)
    with write_lock(workspace.on_disk("archline")):  # the root: its own folder may not exist yet
        data = read_if_present(path)
        baseline = Baseline() if data is None else parse_baseline(data)
        records = list(baseline.records)
        yield baseline, records
        if records != list(baseline.records):
            os.makedirs(os.path.dirname(path), exist_ok=True)
            text = baseline.serialize(records)
            if data and b"\r\n" in data:
                text = text.replace(b"\n", b"\r\n")
            scratch = History(workspace.state_folder("history"), path).scratch()
            replace_file(path, text, seen=data, scratch=scratch)


def update_baseline(workspace: Workspace, project: Project, *, add: bool) -> Update:
    """Drop the records that are paid, and with `add`, record the findings that have none."""
    scope = scopes.everything(project)
    report = judge_without_baseline(project, scope)
    with editing_baseline(workspace) as (baseline, records):
        ledger = Ledger(baseline, report, project, scope)
        today = datetime.date.today().isoformat()
        records[:] = with_unique_ids(ledger.completed(today) if add else ledger.pruned())
    return Update(baseline.records, records, report.findings)
