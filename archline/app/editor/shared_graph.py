"""A graph file in the store, taken in the steps that the page's saves need."""

import contextlib
from collections.abc import Iterator

from archline.app.editor.outcomes import FileUnavailable
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import to_lf
from archline.canonical.base.rev import rev_of
from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.document import Document
from archline.canonical.store.file_store import Snapshot, graph_or_none
from archline.checker.model.graph import Graph
from archline.hooks.git.sparse import NotCheckedOut
from archline.hooks.store import WorkspaceStore
from archline.hooks.workspace import Workspace


class SharedGraph:
    """Raises `FileUnavailable` for whatever is wrong with the file, rather than with an edit."""

    def __init__(self, workspace: Workspace, path: str) -> None:
        self._store = WorkspaceStore(workspace, workspace.on_disk(path))
        self._path = path

    def current(self) -> Snapshot:
        with self._explained():
            try:
                snapshot = self._store.get()
                Graph(snapshot.graph)
            except InvalidInput as error:
                raise FileUnavailable(f"{self._path}: {error}") from None
        return snapshot

    def write(self, graph: Document, rev: str) -> str:
        """The new rev. Raises `StaleRev`, under the lock, unless the file is still at `rev`."""

        def replace(document: Document) -> None:
            document.clear()
            document.update(graph)

        with self._explained():
            return self._store.edit(replace, rev)

    def recall(self, rev: str) -> Document | None:
        """The graph as it was at `rev`, unless the history has lost it."""
        return graph_or_none(self._store.history.recall(rev))

    def remember(self, graph: Document) -> str:
        """A rev for a graph that the file may never have held, so that an edit can start there."""
        data = serialize_graph(graph)
        self._store.history.remember(data)
        return rev_of(data)

    def was_laid_out_anew(self, before: Snapshot, new_rev: str) -> bool:
        """Whether the write from `before` to `new_rev` has changed more than its own lines."""
        old = self._store.history.recall(before.rev)
        new = self._store.history.recall(new_rev)
        if old is None or new is None:
            return False
        has_other_line_ends = (to_lf(old) == old) != (to_lf(new) == new)
        return has_other_line_ends or to_lf(old) != serialize_graph(before.graph)

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise FileUnavailable(f"{self._path}: {error.strerror}") from None
        except NotCheckedOut as error:
            raise FileUnavailable(str(error)) from None
