"""All that a server keeps for its pages between requests. None of it is needed after a restart."""

import threading
from collections import OrderedDict

from archline.app.editor.live_diagram import LiveDiagram
from archline.app.editor.outcomes import Edit, Saved, SaveRequest
from archline.app.editor.saving import save_edits
from archline.app.editor.sessions import Sessions
from archline.app.editor.source import Source
from archline.app.editor.watching import Watcher, stamp_of
from archline.hooks.workspace import Workspace

_MOST_DIAGRAMS = 32
_MOST_UNDOS = 16


class Desk:
    """Any thread may call these."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.sessions = Sessions(workspace)
        self.watcher = Watcher(workspace)
        self._lock = threading.Lock()
        self._diagrams: OrderedDict[str, LiveDiagram] = OrderedDict()  # the last used comes last
        self._undos: OrderedDict[str, Edit] = OrderedDict()  # of the latest requests

    def follow(self, name: str, path: str) -> LiveDiagram:
        """The diagram of that name, which is in the file at `path`."""
        with self._lock:
            if name not in self._diagrams:
                source = Source(self._workspace, self.watcher, name, path)
                self._diagrams[name] = LiveDiagram(source, self.sessions)
            self._diagrams.move_to_end(name)
            if len(self._diagrams) > _MOST_DIAGRAMS:
                self._diagrams.popitem(last=False)
            return self._diagrams[name]

    def save(self, request: SaveRequest) -> Saved:
        """As `save_edits`. A request whose answer was lost gets the same undo the second time."""
        tidy = self.follow(request.path, request.path).tidy
        saved = save_edits(self.sessions.plain(), request, tidy)
        key = stamp_of(request.path, request.rev, request.edits)
        with self._lock:
            if saved.undo is None:
                return saved._replace(undo=self._undos.get(key))
            self._undos[key] = saved.undo
            if len(self._undos) > _MOST_UNDOS:
                self._undos.popitem(last=False)
        return saved
