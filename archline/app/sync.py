"""Bringing diagrams up to date with the tree and the code."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import ChangedMeanwhile
from archline.canonical.graph.document import Document
from archline.canonical.graph.edits import EditRefused
from archline.canonical.store.file_store import StaleRev
from archline.checker.engine.report import Report
from archline.checker.model.codes import UNCHECKED
from archline.checker.project.project import Project
from archline.checker.project.selection import Scope
from archline.checker.refactor.syncing import Step, edge_steps, ref_steps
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
        named.append(session.workspace.path_of(request.name))
    steps: list[SyncStep] = []

    def take(project: Project, path: str, planned: list[Step]) -> None:
        for step in _take_steps(session, project, path, planned):
            on_step(step)
            steps.append(step)

    # Refs come first, since they decide which node each import belongs to.
    with session.working_project(named=named) as project:
        paths = _diagram_paths(project, named)
        moves = _recent_moves(session, project)
        for path in paths:
            take(project, path, ref_steps(project, path, moves))
    with session.working_project(named=named) as project:
        for path in _diagram_paths(project, named):
            take(project, path, edge_steps(project, path, request.prune))
    with session.working_project(named=named) as project:
        paths = _diagram_paths(project, named)
        report = session.judge(project, Scope(paths))

    is_unchecked = any(code in UNCHECKED for code in report.counts_by_code())
    return SyncResult(
        paths=paths,
        report=report,
        saw_code=any(case.code for case in report.cases),
        is_complete=not is_unchecked and not any(step.is_by_hand for step in steps),
    )


def _diagram_paths(project: Project, named: list[str]) -> list[str]:
    candidates = named or project.diagram_files
    paths = [path for path in candidates if not project.source(path).is_empty]
    if not paths:
        raise ArchlineError("there is no diagram to sync; `archline init` drafts one")
    return paths


def _recent_moves(session: Session, project: Project) -> Mapping[str, str]:
    git = session.workspace.git
    if git is None:
        return {}
    return recent_moves(git, project.tree)


def _take_steps(session: Session, project: Project, path: str, steps: list[Step]) -> list[SyncStep]:
    source = project.source(path)
    is_graph = source.notation == "graph"
    if steps and is_graph:
        _edit_graph(session, path, source.diagrams[0].document, steps)
    return [SyncStep(path, step.words, is_by_hand=not is_graph) for step in steps]


def _edit_graph(session: Session, path: str, planned_on: Document, steps: list[Step]) -> None:
    def change(graph: Document) -> None:
        # The steps name records by position, so the graph must be the one that they came from.
        if graph != planned_on:
            raise ChangedMeanwhile(f"{path} changed while archline worked on it; run it again")
        for step in steps:
            step.apply(graph)

    try:
        WorkspaceStore(session.workspace, session.workspace.confined(path)).edit(change)
    except (StaleRev, InvalidInput, EditRefused) as refusal:
        raise SyncRefused(path, refusal) from None
