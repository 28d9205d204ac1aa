"""Sessions for a server that runs for days, and must show something whatever is wrong."""

from collections.abc import Collection

from archline.app.session import Session
from archline.checker.config.model import Config, ConfigError
from archline.checker.files.tree import Tree
from archline.checker.project.project import Project
from archline.checker.rules.catalog import CODES
from archline.hooks.cache import code_version
from archline.hooks.workspace import Workspace


class Sessions:
    """Each is for one thread and one request."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace.for_another_thread()
        self._code_version = code_version()

    def plain(self) -> Session:
        return Session(self._workspace.for_another_thread(), use_cache=False)

    def for_looking(self) -> Session:
        """One that reads diagrams even while the config is broken."""
        return _ForgivingSession(self._workspace.for_another_thread(), use_cache=False)

    def for_checking(self) -> Session:
        """One with the cache on disk, unless archline has been upgraded since the server started.

        The old code would then fill the cache that the new code trusts.
        """
        workspace = self._workspace.for_another_thread()
        return Session(workspace, use_cache=code_version() == self._code_version)


class _ForgivingSession(Session):
    def open_project(
        self, tree: Tree, *, named: Collection[str] = (), matrix: str | None = None
    ) -> Project:
        try:
            return super().open_project(tree, named=named, matrix=matrix)
        except ConfigError:  # the check says what is wrong with it
            return Project(tree, CODES, config=Config(), named=named)
