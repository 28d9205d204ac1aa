"""Which stale save to report for a graph file, if any."""

from collections.abc import Sequence

from archline.canonical.stale.detect import stale_saves
from archline.checker.project.change_context import StaleFile
from archline.hooks.git.process import Git
from archline.hooks.stale.acceptance import is_accepted
from archline.hooks.stale.commits import address_in
from archline.hooks.stale.log import LogEntry
from archline.hooks.stale.replays import is_replayed
from archline.hooks.stale.timeline import timeline
from archline.hooks.workspace import Workspace


def stale_file(
    workspace: Workspace, git: Git, path: str, old_path: str, data: bytes, log: Sequence[LogEntry]
) -> StaleFile | None:
    """The first save on the way to `data` that is an error, or else the first that is a warning."""
    saves = []
    for save in stale_saves(timeline(workspace, git, path, old_path, data, log)):
        is_meant = is_accepted(workspace, git, old_path, save.saved.read())
        if save.is_worth_reporting and not is_meant:
            saves.append(save)
    if not saves:
        return None
    if is_accepted(workspace, git, old_path, data) or is_replayed(git, old_path, data):
        return None
    author = address_in(git.answer("var", "GIT_AUTHOR_IDENT") or "")
    errors = [save for save in saves if save.trace(author)]
    return StaleFile(path, (errors or saves)[0], author)
