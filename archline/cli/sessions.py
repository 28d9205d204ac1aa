"""Opening a session for a command, in the process's own folder and environment."""

import contextlib
import os
import sys
from collections.abc import Iterator, Sequence

from archline.app.session import Session
from archline.cli.console import is_terminal, tell
from archline.hooks.surroundings import Surroundings
from archline.hooks.workspace import Workspace


def current_session() -> Session:
    """A session on the current folder's workspace."""
    return _announced(Session(Workspace.around(_process_surroundings())))


def session_for_file(name: str) -> Session:
    """A session in which to read and write one graph file, wherever it lies."""
    return _announced(Session(Workspace.around_target(_process_surroundings(), name)))


@contextlib.contextmanager
def session_with_progress(
    names: Sequence[str] = (), *, use_cache: bool = True
) -> Iterator[Session]:
    """Yields a session on the workspace that `names` lie in. A terminal sees slow work going on."""
    workspace = Workspace.around(_process_surroundings(), names)
    if not is_terminal(sys.stderr):
        yield _announced(Session(workspace, use_cache=use_cache))
        return
    from archline.cli.progress import ProgressLine  # for start-up time: it needs `threading`

    with ProgressLine() as line:
        yield _announced(Session(workspace, use_cache=use_cache, progress=line.begin))


def _announced(session: Session) -> Session:
    if session.notice:
        tell(session.notice)
    return session


def _process_surroundings() -> Surroundings:
    return Surroundings(os.getcwd(), os.environ)
