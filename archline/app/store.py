"""Reading and writing one graph file alongside other writers.

A write raises `StaleRev` if the file has moved on, and `InvalidInput` for a graph that is not one.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.graph.document import Document
from archline.canonical.graph.edits import Editor
from archline.canonical.store.file_store import Snapshot
from archline.hooks.store import WorkspaceStore

# Others may write just after us, so our own write need not be the journal's last.
_RECENT_WRITES = 8


class PutRequest(NamedTuple):
    name: str
    graph: Document
    rev: str  # that the graph was read at, or "new"
    merge: bool = False  # whether to merge, if the file has moved on


class PutResult(NamedTuple):
    rev: str
    is_merged: bool  # whether the file now holds newer work as well


def current_rev(session: Session, name: str) -> str:
    return WorkspaceStore(session.workspace, name).rev()


def get_graph(session: Session, name: str) -> Snapshot:
    return WorkspaceStore(session.workspace, name).get()


def get_bytes(session: Session, name: str) -> bytes:
    """The file as it is, even if it is broken. A later put can merge from this revision."""
    return WorkspaceStore(session.workspace, name).read()


def put_graph(session: Session, request: PutRequest) -> PutResult:
    store = WorkspaceStore(session.workspace, request.name)
    new_rev = store.put(request.graph, request.rev, merge=request.merge)
    if request.merge:
        for write in store.history.writes()[-_RECENT_WRITES:]:
            if write.after == new_rev and write.before != request.rev:
                return PutResult(new_rev, is_merged=True)
    return PutResult(new_rev, is_merged=False)


def edit_graph(
    session: Session, name: str, change: Callable[[Editor], None], rev: str | None = None
) -> str:
    """Make one edit under the lock, and return the new rev. May raise `EditRefused` too."""
    store = WorkspaceStore(session.workspace, name)
    return store.edit(lambda graph: change(Editor(graph)), rev)


def undeclared_ids(document: Document) -> list[str]:
    """The ids that the graph uses and no node has. The store takes those, and a commit does not."""
    from archline.checker.model.graph import Graph  # the other operations start without the checker

    graph = Graph(document)
    return sorted(graph.ids[node] for node in graph.undeclared)


def listed_paths(session: Session) -> Sequence[str]:
    """The path of every file in the workspace, less what git ignores."""
    from archline.hooks.trees.disk import working_tree  # as above

    return working_tree(session.workspace).paths
