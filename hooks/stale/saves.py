"""Looking for stale saves in the commit that is being made.

Nearly always there is none, which git's log and a look at lines are enough to show. For the row
"hook, that graph staged", all else is imported only where they leave a doubt.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from archline.canonical.base.errors import InvalidInput
from archline.checker.project.change_context import StaleFile
from archline.checker.project.project import Project
from archline.hooks.git.process import Git
from archline.hooks.stale.log import LogEntry, log_of
from archline.hooks.workspace import Workspace


def find_stale_files(
    workspace: Workspace, git: Git, project: Project, old_paths: Mapping[str, str]
) -> Iterator[StaleFile]:
    """The graph files that have lost work to a stale save.

    `old_paths` gives, for each modified graph file, the path that HEAD has it at.
    """
    for path, old_path in old_paths.items():
        if project.config.severity_of("STALE_REV", path) == "off":
            continue
        try:
            data = project.read(path)
        except (OSError, InvalidInput):
            continue  # that is a finding of its own
        log = log_of(git, old_path)
        if _may_follow_writes(workspace, path, log) or _may_undo_commits(git, data, log):
            from archline.hooks.stale.verdict import stale_file

            found = stale_file(workspace, git, path, old_path, data, log)
            if found is not None:
                yield found


def _may_follow_writes(workspace: Workspace, path: str, log: Sequence[LogEntry]) -> bool:
    """False if the store has surely not written the file on top of what HEAD has."""
    if not os.path.isdir(workspace.state_folder("history")):
        return False
    if {entry.path for entry in log} != {path}:
        return True  # it has had other names, or its last commit is out of sight
    writes = workspace.history_of(workspace.on_disk(path)).writes()
    return any(write.head_id == log[-1].new_blob for write in writes)


def _may_undo_commits(git: Git, data: bytes, log: Sequence[LogEntry]) -> bool:
    """False if `data` is surely no old copy of a committed revision."""
    revisions = [partial(git.blob, entry.new_blob, entry.path) for entry in log]
    if log and log[0].old_blob is not None:
        revisions.insert(0, partial(git.blob, log[0].old_blob, log[0].path))
    if len(revisions) < 2:
        return False
    from archline.canonical.stale.bases import possible_bases

    *earlier, latest = revisions
    return next(possible_bases(earlier, latest, lambda: data), None) is not None
