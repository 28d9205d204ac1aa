"""The store, as it behaves inside a repository."""

from archline.canonical.base.line_ends import CRLF, LF, has_crlf
from archline.canonical.store.file_store import FileStore
from archline.hooks.git.line_ends import conversion_of
from archline.hooks.workspace import Workspace


class WorkspaceStore(FileStore):
    """The graph file that a user calls `name`, with git's line ends and git's commits.

    Its recent revisions are kept in the workspace's state folder, unless `history` names another.
    """

    def __init__(self, workspace: Workspace, name: str, history: str | None = None) -> None:
        surroundings = workspace.surroundings
        history_folder = surroundings.absolute(history or workspace.state_folder("history"))
        file = surroundings.absolute(workspace.past_plain_link(name))
        super().__init__(file, history_folder, name)
        if not history:
            self.history = workspace.history_of(self.path)
        self._workspace = workspace
        self._git = workspace.git
        self._tree_path = workspace.path_of(surroundings.real(file))

    def line_ending(self, current: bytes | None) -> bytes:
        """CRLF only for a file that has it, and got it from git's checkout."""
        if self._git is None or current is None or not has_crlf(current):
            return LF
        if conversion_of(self._git, self._tree_path).to_crlf_when_checked_out:
            return CRLF
        return LF

    def period(self) -> str:
        """The id of the file in HEAD. Neither a new branch nor another file's commit changes it."""
        if self._git is None:
            return ""
        return self._git.blob_in_head(self._tree_path) or ""

    def _read(self) -> bytes:
        return self._workspace.read_named(self.path)

    def _require_writable(self) -> None:
        self._workspace.require_checked_out(self._tree_path)
