"""Saving the page's edits: they are made in the graph that the user saw, and merged from there."""

from archline.app.editor.edits import Tidier, edited
from archline.app.editor.outcomes import Conflicted, FileUnavailable, Saved, SaveRequest
from archline.app.editor.overruling import overruled
from archline.app.editor.renaming import save_rename
from archline.app.editor.shared_graph import SharedGraph
from archline.app.editor.undo import Step, step_of_undo, undo_of
from archline.app.session import Session
from archline.canonical.graph.changes import changes
from archline.canonical.graph.document import Document, has_positional_ids
from archline.canonical.graph.equality import ABSENT, same
from archline.canonical.merge.graphs import merge_graphs
from archline.canonical.merge.values import Conflict
from archline.canonical.store.file_store import Snapshot, StaleRev
from archline.checker.model.graph import Graph

_MOST_ATTEMPTS = 20
_UNKNOWN_BASE = "the version that this edit began on is no longer known, so this may be newer"


def save_edits(session: Session, request: SaveRequest, tidy: Tidier) -> Saved:
    """All of the edits in one write, or none.

    Raises `Conflicted`, `FileUnavailable`, or `EditRefused` or `InvalidInput` for a bad edit.
    The slow work is done without the lock, and again if the store then finds a newer file.
    """
    file = SharedGraph(session.workspace, request.path)
    for _ in range(_MOST_ATTEMPTS):
        try:
            if request.edits[0]["op"] == "renameNode":
                return save_rename(session, file, request)
            return _save(file, request, tidy)
        except StaleRev:
            continue
    raise FileUnavailable(f"{request.path} keeps changing, so the edit is not saved yet")


def _save(file: SharedGraph, request: SaveRequest, tidy: Tidier) -> Saved:
    current = file.current()
    is_stale = request.rev != current.rev
    seen = file.recall(request.rev) if is_stale else current.graph
    is_undo = request.edits[0]["op"] == "undo"
    if is_undo:
        step = step_of_undo(request.edits[0], file.recall, current.graph)
    else:
        base = seen or current.graph
        step = Step(base, edited(base, request.edits, tidy))

    result, conflicts = _merged(step, current.graph)
    if seen is None and not is_undo:
        conflicts = _overwritten(step)
    if conflicts and request.overrule != current.rev:
        raise Conflicted(request.path, current.rev, conflicts)
    if conflicts:
        result = overruled(step, current.graph)
    Graph(result)  # which refuses a loop of parents

    saved = _write(file, request.path, current, result)
    if not is_stale:
        return saved
    if seen is None:
        return saved._replace(own_rev=request.rev, is_merged=True)
    own, _ = _merged(step, seen)
    return saved._replace(own_rev=file.remember(own), is_merged=not same(own, result))


def _merged(step: Step, current: Document) -> tuple[Document, list[Conflict]]:
    if step.base is current:
        return step.edited, []
    merged = merge_graphs(step.base, step.edited, current)
    conflicts = merged.conflicts
    if has_positional_ids(current["nodes"]):
        # The merge then marks all that differs, and the user has a say only in their own edit.
        own = [conflict for conflict in conflicts if not same(conflict.base, conflict.ours)]
        conflicts = own or conflicts
    return merged.document, conflicts


def _overwritten(step: Step) -> list[Conflict]:
    """Each record in which the step replaces or removes a value, which the user may not know.

    A second edge between two nodes counts too, since the first may be this very edit, sent before.
    """
    conflicts = []
    for change in changes(step.base, step.edited):
        replaces = any(before is not ABSENT for _, before, _ in change.fields())
        if replaces or (change.verb == "added" and change.key.parallel > 0):
            conflicts.append(Conflict(change.key, _UNKNOWN_BASE, change.after, change.before))
    return conflicts


def _write(file: SharedGraph, path: str, current: Snapshot, result: Document) -> Saved:
    if same(result, current.graph):
        return Saved(current.rev, current.rev, is_merged=False, undo=None)
    rev = file.write(result, current.rev)
    notes = []
    if file.was_laid_out_anew(current, rev):
        notes.append(f"{path} was not in canonical form, so other lines have changed too.")
    undo = undo_of(current, Snapshot(rev, result))
    return Saved(rev, rev, is_merged=False, undo=undo, notes=notes)
