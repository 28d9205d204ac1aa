"""A diagram's file on disk, which another writer may change, break or remove at any moment."""

import contextlib
from typing import NamedTuple

from archline.app.editor.watching import Watcher, file_state, stamp_of
from archline.app.pictures.composing import open_diagram
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import read_file
from archline.canonical.base.rev import rev_of
from archline.canonical.graph.document import is_graph_name
from archline.checker.model.diagram import Diagram
from archline.hooks.store import WorkspaceStore
from archline.hooks.workspace import Workspace

_MOST_READINGS = 10


class Opened(NamedTuple):
    diagram: Diagram
    rev: str | None  # of a graph document
    version: str


class Unopened(ArchlineError):
    """The diagram is broken or gone at that version. `stamp` is the page's name for that state."""

    def __init__(self, message: str, version: str, *, is_gone: bool = False) -> None:
        super().__init__(message)
        self.version = version
        self.is_gone = is_gone
        self.stamp = ""


class Source:
    """The diagram `name`, in the file at `path`."""

    def __init__(self, workspace: Workspace, watcher: Watcher, name: str, path: str) -> None:
        self.name = name
        self.path = path
        self._file = workspace.on_disk(path)
        self._watcher = watcher

    def version(self) -> str:
        """A value that changes with the diagram's own file at once, and with any other soon."""
        others = self._watcher.state().stamp_without(self.path)
        content = ""  # two writes may have the same time and size
        with contextlib.suppress(OSError, InvalidInput):
            content = rev_of(read_file(self._file))
        return stamp_of(file_state(self._file), content, others)

    def open(self, session: Session) -> Opened:
        """The diagram, with the rev of the very bytes that it was read from."""
        for _ in range(_MOST_READINGS):
            version = self.version()
            try:
                rev = self._remembered_rev(session.workspace)
                diagram = open_diagram(session, self.name)
            except (ArchlineError, OSError) as error:
                if self.version() == version:
                    raise self._unopened(session.workspace, error, version) from None
                continue  # a text editor was in the middle of saving it
            if self.version() == version:
                return Opened(diagram, rev, version)
        raise Unopened(f"{self.path} keeps changing", version="")

    def _remembered_rev(self, workspace: Workspace) -> str | None:
        """The store keeps what it reads, so that an edit can later be merged from this rev."""
        if not is_graph_name(self.path):
            return None
        try:
            return WorkspaceStore(workspace, self._file).rev()
        except InvalidInput as error:
            raise ArchlineError(f"{self.path}: {error}") from None

    def _unopened(self, workspace: Workspace, error: Exception, version: str) -> Unopened:
        if not workspace.exists(self.path):
            return Unopened(f"{self.path} is not there", version, is_gone=True)
        if isinstance(error, OSError):
            return Unopened(f"{self.path}: {error.strerror}", version)
        return Unopened(str(error), version)
