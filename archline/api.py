"""The Python front end: the public names that work in the process's own folder and environment."""

import os
from collections.abc import Iterable
from typing import Any

from archline.app.session import Session
from archline.hooks.store import WorkspaceStore
from archline.hooks.surroundings import Surroundings
from archline.hooks.workspace import Workspace

StrPath = str | os.PathLike[str]


class Store(WorkspaceStore):
    """One graph file, for a program that reads, changes and writes it alongside other writers.

    Recent revisions are kept under git's own directory, or outside a repository in the user's
    cache, unless `history` names a folder.
    """

    def __init__(self, path: StrPath, history: StrPath | None = None) -> None:
        name = os.fspath(path)
        workspace = Workspace.around_target(_process_surroundings(), name)
        super().__init__(workspace, name, _optional_name(history))

    def _read(self) -> bytes:
        self._settle_any_rename()
        return super()._read()

    def _require_writable(self) -> None:
        self._settle_any_rename()
        super()._require_writable()

    def _settle_any_rename(self) -> None:
        """Opening a session does that. A store may be older than the rename that was killed."""
        Session(self._workspace, use_cache=False)


def check(
    paths: StrPath | Iterable[StrPath] = (),
    *,
    staged: bool = False,
    matrix: StrPath | None = None,
    since: str | None = None,
) -> dict[str, Any]:
    """The report that `archline check --format json` prints.

    With no paths, the current folder's whole repository is checked. Raises `ArchlineError`
    where the command would exit 2. It writes no file, and so does without the cache.
    """
    # A program that only uses the store need not wait for the checker to load.
    from archline.app.check import CheckRequest, check_staged, check_working_tree
    from archline.checker.reporters.json import as_data

    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    names = [os.fspath(path) for path in paths]
    session = Session(Workspace.around(_process_surroundings(), names), use_cache=False)
    request = CheckRequest(names, matrix=_optional_name(matrix), since=since)
    if staged:
        return as_data(check_staged(session, request).report)
    return as_data(check_working_tree(session, request).report)


def _process_surroundings() -> Surroundings:
    return Surroundings(os.getcwd(), os.environ)


def _optional_name(path: StrPath | None) -> str | None:
    if path is None:
        return None
    return os.fspath(path)
