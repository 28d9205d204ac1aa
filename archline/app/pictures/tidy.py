"""Giving the nodes of graph files their positions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from archline.app.fmt import graph_paths
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.rev import rev_of
from archline.canonical.format.reader import GraphFile, parse_graph
from archline.canonical.graph.document import require_graph
from archline.canonical.store.file_store import StaleRev
from archline.checker.model.diagram import Diagram, diagram_in_memory
from archline.checker.notations.registry import is_page_name, notation_of
from archline.checker.pictures.layout.layers import layers_of
from archline.checker.pictures.layout.tidying import tidy_document, unplaced_ids
from archline.hooks.store import WorkspaceStore

_FRESH_STARTS = 2


class TidyRequest(NamedTuple):
    path: str
    afresh: bool = False  # whether to move every node that is not pinned
    check: bool = False  # whether to write nothing


class Tidied(NamedTuple):
    moved: list[str]  # the ids of the nodes that moved, or under `check` would
    diagram: Diagram


def paths_to_tidy(
    session: Session, names: Sequence[str], on_skipped: Callable[[str, str], None]
) -> list[str]:
    """As for `fmt`. Raises `ArchlineError` for a text diagram, before anything is written."""
    for name in names:
        is_text = is_page_name(name) or notation_of(name) not in (None, "graph")
        if is_text and not session.surroundings.is_folder(name):
            raise ArchlineError(
                f"{name}: only a *.graph.json file can hold positions; "
                "`archline convert` makes one of a text diagram"
            )
    return graph_paths(session, names, on_skipped)


def tidy(session: Session, request: TidyRequest) -> Tidied:
    """If no node moves, nothing is written.

    The layout is made outside the lock. If another writer comes first, it is made again, and in the
    end merged. May raise `InvalidInput`, `MissingExtra` or, if that merge fails, `StaleRev`.
    """
    workspace = session.workspace
    session.progress(request.path)
    name = workspace.name_of(request.path)
    if request.check:
        return _tidied(session, request, workspace.read_named(name))
    workspace.confined(request.path)  # a link that was committed may lead anywhere
    store = WorkspaceStore(workspace, name)
    for _ in range(_FRESH_STARTS):
        try:
            return _write(session, request, store, merge=False)
        except StaleRev:
            continue
    return _write(session, request, store, merge=True)


def _write(session: Session, request: TidyRequest, store: WorkspaceStore, *, merge: bool) -> Tidied:
    data = store.read()
    tidied = _tidied(session, request, data)
    if tidied.moved:
        store.put(tidied.diagram.document, rev_of(data), merge=merge)
    return tidied


def _tidied(session: Session, request: TidyRequest, data: bytes) -> Tidied:
    document = parse_graph(data)
    try:
        require_graph(document)
        diagram = diagram_in_memory(request.path, document)
        if not request.afresh:
            unplaced = unplaced_ids(document)
            if request.check or not unplaced:
                return Tidied(unplaced, diagram)
        with session.working_project(named=[request.path]) as project:
            layers = layers_of(diagram, project)
        return Tidied(tidy_document(document, layers, afresh=request.afresh), diagram)
    except InvalidInput as error:
        if error.line is None:
            error.line = GraphFile(data).line_of(error.path)
        raise
