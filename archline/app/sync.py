"""Bringing diagrams and matrices up to date with the tree and the code."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import ChangedMeanwhile, read_if_present, replace_file
from archline.canonical.base.lock import write_locks
from archline.canonical.graph.document import Document
from archline.canonical.graph.edits import Editor, EditRefused
from archline.canonical.store.file_store import StaleRev
from archline.checker.engine.report import Report
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection, is_matrix
from archline.checker.refactor.matrix_moves import moved_matrix
from archline.checker.refactor.syncing import PlannedEdit, edge_edits, ref_edits
from archline.hooks.store import WorkspaceStore
from archline.hooks.trees.moves import recent_moves


class SyncRequest(NamedTuple):
    name: str | None = None  # of one diagram file or matrix; by default, all are synced
    prune: bool = False  # whether to remove the edges that no import backs


class SyncStep(NamedTuple):
    path: str
    words: str
    is_by_hand: bool  # it is left to the user, as is each step in a text diagram


class SyncResult(NamedTuple):
    paths: list[str]
    report: Report  # on those files, afterwards
    saw_only_refs: bool  # whether there are diagrams, and none of them is held to imports
    is_complete: bool  # whether everything could be read, and no step is left to the user


class SyncRefused(ArchlineError):
    """The store would not make the edit to one graph."""

    def __init__(self, path: str, refusal: Exception) -> None:
        super().__init__(f"{path}: {refusal}")
        self.path = path
        self.refusal = refusal


def sync(session: Session, request: SyncRequest, on_step: Callable[[SyncStep], None]) -> SyncResult:
    """Move refs and selectors, and draw edges.

    `on_step` hears of each step at once, since a later one may fail.
    Each stage opens the project anew, to see what the one before has written.
    """
    named = []
    if request.name:
        path = session.workspace.path_of(request.name)
        if not session.workspace.exists(path):
            raise ArchlineError(f"{request.name}: no such file")
        named.append(path)
    steps: list[SyncStep] = []

    def note(taken: Iterable[SyncStep]) -> None:
        for step in taken:
            on_step(step)
            steps.append(step)

    # Moves come first. They decide which node each import belongs to, and which are forbidden.
    with session.working_project(named=named) as project:
        paths = _diagram_paths(project, named)
        matrices = _matrix_paths(project, named)
        if not paths and not matrices:
            raise ArchlineError("there is no diagram to sync; `archline init` drafts one")
        moves = _recent_moves(session, project)
        for path in paths:
            note(_take_steps(session, project, path, ref_edits(project, path, moves)))
        for path in matrices:
            note(_move_selectors(session, project, path, moves))
    with session.working_project(named=named) as project:
        for path in _diagram_paths(project, named):
            note(_take_steps(session, project, path, edge_edits(project, path, request.prune)))
    with session.working_project(named=named) as project:
        paths = _diagram_paths(project, named)
        of_code = [path for path in project.matrices.of_code if path in matrices]
        selection = Selection(files=paths, matrices=matrices, code_matrices=of_code)
        report = session.judge(project, selection)

    is_unchecked = any(finding.code.means_unchecked for finding in report.shown)
    return SyncResult(
        paths=[*paths, *matrices],
        report=report,
        saw_only_refs=bool(paths) and not any(checked.imports for checked in report.diagrams),
        is_complete=not is_unchecked and not any(step.is_by_hand for step in steps),
    )


def _diagram_paths(project: Project, named: list[str]) -> list[str]:
    candidates = named or project.diagrams.watched_paths
    candidates = [path for path in candidates if not is_matrix(project, path)]
    return [path for path in candidates if not project.diagrams.read(path).is_only_listed]


def _matrix_paths(project: Project, named: list[str]) -> list[str]:
    """The matrices that may name files. A named diagram brings its own, which judges its edges."""
    if not named:
        return list(filter(project.matrices.may_name_files, project.matrices.paths))
    [path] = named
    if is_matrix(project, path):
        return [path]
    return sorted(filter(project.matrices.may_name_files, project.matrices.paths_for_file(path)))


def _recent_moves(session: Session, project: Project) -> Mapping[str, str]:
    git = session.workspace.git
    if git is None:
        return {}
    return recent_moves(git, project.tree)


def _move_selectors(
    session: Session, project: Project, path: str, moves: Mapping[str, str]
) -> list[SyncStep]:
    matrix = project.matrices.get(path)
    if matrix is None or not moves:
        return []
    moved = moved_matrix(matrix, moves, session.past(project, Selection()))
    if moved.done:
        _write_matrix(session, path, project.read(path), moved.data)
    steps = [SyncStep(path, words, is_by_hand=False) for words in moved.done]
    return steps + [SyncStep(path, words, is_by_hand=True) for words in moved.by_hand]


def _write_matrix(session: Session, path: str, seen: bytes, data: bytes) -> None:
    file = session.workspace.writable(path)
    with write_locks([file]):
        if read_if_present(file) != data:  # a link to it may have had its turn
            scratch = session.workspace.history_of(file).scratch()
            replace_file(file, data, seen=seen, scratch=scratch)


def _take_steps(
    session: Session, project: Project, path: str, planned: Iterable[PlannedEdit]
) -> list[SyncStep]:
    edits = list(planned)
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
        editor = Editor(graph)
        for edit in edits:
            edit.apply(editor)

    try:
        WorkspaceStore(session.workspace, session.workspace.confined(path)).edit(change)
    except (StaleRev, InvalidInput, EditRefused) as refusal:
        raise SyncRefused(path, refusal) from None
