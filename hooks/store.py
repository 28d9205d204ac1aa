"""The store, as it behaves inside a repository."""

import os

from archline.canonical.store.file_store import FileStore
from archline.hooks.git.line_ends import conversion_of
from archline.hooks.workspace import Workspace


class Store(FileStore):
    """One graph file, for a program that reads, changes and writes it alongside other writers.

    Recent revisions are kept under git's own directory, or outside a repository in the user's
    cache, unless `history` names a folder.
    """

    def __init__(
        self, path: str | os.PathLike[str], history: str | os.PathLike[str] | None = None
    ) -> None:
        target = os.path.realpath(path)
        self._workspace = Workspace.around([target])
        self._tree_path = self._workspace.path_of(target)
        super().__init__(path, history or self._workspace.state_folder("history"))

    def line_ending(self, current: bytes | None) -> bytes:
        git = self._workspace.git
        if git and current and b"\r\n" in current:
            return (
                b"\r\n" if conversion_of(git, self._tree_path).to_crlf_when_checked_out else b"\n"
            )
        return b"\n"

    def period(self) -> str:
        """The file as HEAD has it, which neither a new branch nor another file's commit changes."""
        git = self._workspace.git
        if git is None:
            return ""
        return git.answer("rev-parse", "-q", "--verify", f"HEAD:{self._tree_path}") or ""
