"""Bringing diagrams up to date with the tree and the code."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import ChangedMeanwhile
from archline.canonical.graph.document import Document
from archline.canonical.graph.edits import EditRefused
from archline.canonical.store.file_store import StaleRev
from archline.checker.engine.report import Report
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection
from archline.checker.refactor.syncing import PlannedEdit, edge_edits, ref_edits
from archline.hooks.store import WorkspaceStore
from archline.hooks.trees.moves import recent_moves


class SyncRequest(NamedTuple):
    name: str | None = None  # of one diagram file; by default, all are synced
    prune: bool = False  # whether to remove the edges that no import backs


class SyncStep(NamedTuple):
    path: str
    words: str
    is_by_hand: bool  # a text diagram is never rewritten, so its steps are left to the user


class SyncResult(NamedTuple):
    paths: list[str]
    report: Report  # on those files, afterwards
    saw_code: bool  # whether any of the diagrams is held to imports
    is_complete: bool  # whether everything could be read, and no step is left to the user


class SyncRefused(ArchlineError):
    """The store would not make the edit to one graph."""

    def __init__(self, path: str, refusal: Exception) -> None:
        super().__init__(f"{path}: {refusal}")
        self.path = path
        self.refusal = refusal


def sync(session: Session, request: SyncRequest, on_step: Callable[[SyncStep], None]) -> SyncResult:
    """Move refs and draw edges. `on_step` hears of each step at once, since a later one may fail.

    Each stage opens the project anew, to see what the one before has written.
    """
    named = []
    if request.name:
        path = session.workspace.path_of(request.name)
        if not session.workspace.exists(path):
            raise ArchlineError(f"{request.name}: no such file")
        named.append(path)
    steps: list[SyncStep] = []

    def take(project: Project, path: str, planned: Iterable[PlannedEdit]) -> None:
        for step in _take_steps(session, project, path, list(planned)):
            on_step(step)
            steps.append(step)

    # Refs come first, since they decide which node each import belongs to.
    with session.working_project(named=named) as project:
        paths = _diagram_paths(project, named)
        moves = _recent_moves(session, project)
        for path in paths:
            take(project, path, ref_edits(project, path, moves))
    with session.working_project(named=named) as project:
        for path in _diagram_paths(project, named):
            take(project, path, edge_edits(project, path, request.prune))
    with session.working_project(named=named) as project:
        paths = _diagram_paths(project, named)
        report = session.judge(project, Selection(files=paths))

    is_unchecked = any(finding.code.means_unchecked for finding in report.shown)
    return SyncResult(
        paths=paths,
        report=report,
        saw_code=any(checked.imports for checked in report.diagrams),
        is_complete=not is_unchecked and not any(step.is_by_hand for step in steps),
    )


def _diagram_paths(project: Project, named: list[str]) -> list[str]:
    candidates = named or project.diagrams.watched_paths
    paths = [path for path in candidates if not project.diagrams.read(path).is_only_listed]
    if not paths:
        raise ArchlineError("there is no diagram to sync; `archline init` drafts one")
    return paths


def _recent_moves(session: Session, project: Project) -> Mapping[str, str]:
    git = session.workspace.git
    if git is None:
        return {}
    return recent_moves(git, project.tree)


def _take_steps(
    session: Session, project: Project, path: str, edits: list[PlannedEdit]
) -> list[SyncStep]:
    file = project.diagrams.read(path)
    is_graph = any(diagram.is_graph_document for diagram in file.diagrams)
    if edits and is_graph:
        _edit_graph(session, path, file.diagrams[0].document, edits)
    return [SyncStep(path, edit.words, is_by_hand=not is_graph) for edit in edits]


def _edit_graph(
    session: Session, path: str, planned_on: Document, edits: list[PlannedEdit]
) -> None:
    def change(graph: Document) -> None:
        # The edits name records by position, so the graph must be the one that they came from.
        if graph != planned_on:
            raise ChangedMeanwhile(f"{path} changed while archline worked on it; run it again")
        for edit in edits:
            edit.apply(graph)

    try:
        WorkspaceStore(session.workspace, session.workspace.confined(path)).edit(change)
    except (StaleRev, InvalidInput, EditRefused) as refusal:
        raise SyncRefused(path, refusal) from None
