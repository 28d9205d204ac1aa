"""The two ways out of a stale save: getting the lost work back, or saying that it is meant."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.files import replace_file
from archline.canonical.base.line_ends import with_line_end
from archline.canonical.base.lock import write_lock
from archline.canonical.graph.document import Document
from archline.canonical.merge.graphs import Merged, merge_graphs
from archline.canonical.merge.values import Conflict
from archline.canonical.stale.detect import StaleSave, stale_saves
from archline.checker.rules.change.stale import describe
from archline.hooks.git.change import staged_change
from archline.hooks.git.process import Git
from archline.hooks.stale.acceptance import record_acceptance
from archline.hooks.stale.log import log_of
from archline.hooks.stale.timeline import timeline, with_last_commit_as_save
from archline.hooks.store import WorkspaceStore
from archline.hooks.trees.listed import IndexTree
from archline.hooks.workspace import Workspace


class LostWork(NamedTuple):
    """What one stale save undid."""

    records: Sequence[str]
    origin: str  # the commits and writes that the work came from, in words


class Recovery(NamedTuple):
    recovered: Sequence[LostWork] = ()
    conflicts: Sequence[Conflict] = ()  # these are marked in the file


class _TrackedFile(NamedTuple):
    git: Git
    path: str
    old_path: str  # in HEAD, which differs after a staged rename


class _NothingLost(Exception):
    """Ends the store's edit with nothing written."""


class _Conflicting(Exception):
    """Ends the store's edit with nothing written. The file held `seen`."""

    def __init__(self, seen: bytes, merged: Merged) -> None:
        self.seen = seen
        self.merged = merged


def accept(session: Session, name: str) -> None:
    """Record that the file is meant as it is, though it undoes recent work."""
    workspace = session.workspace
    file = _tracked_file(session, name, "accept")
    record_acceptance(workspace, file.git, file.old_path, workspace.read_named(name))
    # The finding may have been about what is staged of the file.
    with suppress(OSError, InvalidInput):
        staged = IndexTree(file.git).read(file.path)
        record_acceptance(workspace, file.git, file.old_path, staged)


def recover(session: Session, name: str) -> Recovery:
    """Merge the lost work back into the file, and keep the new edits."""
    file = _tracked_file(session, name, "recover")
    store = WorkspaceStore(session.workspace, name)
    saves: list[StaleSave] = []

    def merge_back(graph: Document) -> None:
        data = session.workspace.read_named(name)
        saves.extend(_find_stale_saves(session.workspace, file, data))
        if not saves:
            raise _NothingLost
        recovered = _with_lost_work(graph, saves, data)
        graph.clear()
        graph.update(recovered)

    try:
        store.edit(merge_back)
    except _NothingLost:
        return Recovery()
    except _Conflicting as conflicting:
        _write_with_markers(store, conflicting.merged, conflicting.seen)
        return Recovery(conflicts=conflicting.merged.conflicts)
    recovered = [LostWork(save.loss.records, describe(save.undone)) for save in saves]
    return Recovery(recovered=recovered)


def _tracked_file(session: Session, name: str, purpose: str) -> _TrackedFile:
    git = session.workspace.require_git(purpose)
    path = session.workspace.path_of(session.workspace.real_name(name))
    return _TrackedFile(git, path, old_path=staged_change(git).renames.old_path(path))


def _find_stale_saves(workspace: Workspace, file: _TrackedFile, data: bytes) -> list[StaleSave]:
    log = log_of(file.git, file.old_path)
    revisions = timeline(workspace, file.git, file.path, file.old_path, data, log)
    reported = [save for save in stale_saves(revisions) if save.is_worth_reporting]
    if reported:
        return reported
    # A warning does not stop a commit, so the last commit may be the stale save.
    revisions = with_last_commit_as_save(workspace, file.git, log, revisions)
    saves = list(stale_saves(revisions))
    # Whoever asks has missed something, so what looked like a restore may have been none.
    return [save for save in saves if save.is_worth_reporting] or saves


def _with_lost_work(graph: Document, saves: list[StaleSave], seen: bytes) -> Document:
    """A copy of the graph with the work merged in. Raises `_Conflicting`."""
    result = dict(graph)
    for save in saves:
        for start, end in save.spans:
            if not (start.document and end.document):
                continue
            merged = merge_graphs(start.document, result, end.document)
            if merged.conflicts:
                raise _Conflicting(seen, merged)
            result = merged.document
    return result


def _write_with_markers(store: WorkspaceStore, merged: Merged, seen: bytes) -> None:
    """Write around the store, which takes only graphs."""
    marked = with_line_end(merged.text(), store.line_ending(seen))
    with write_lock(store.path):
        store.history.remember(seen)
        replace_file(store.path, marked, seen=seen, scratch=store.history.scratch())
