"""Whether a save lacks the store's writes only because they were restored away or not staged."""

import os

from archline.canonical.base.files import read_file
from archline.canonical.base.line_ends import to_lf
from archline.canonical.stale.revisions import (
    SAVE,
    SAVE_WITHOUT_WRITES,
    SAVES_AFTER_WRITES,
    Revision,
)
from archline.canonical.store.history import History
from archline.hooks.git.process import Git
from archline.hooks.stale.discards import revs_of_blob


def saves_after_writes(
    git: Git, history: History, path: str, file: str, data: bytes
) -> list[Revision]:
    """The saves that lead from the last write in `history` to `data`, which is staged at `path`."""
    try:
        on_disk = read_file(file)
    except OSError:
        on_disk = data
    saves = _saves_on_disk(git, history, path, file, on_disk)
    if to_lf(on_disk) != to_lf(data):
        saves.append(Revision(SAVE_WITHOUT_WRITES, lambda: data))
    return saves


def _saves_on_disk(
    git: Git, history: History, path: str, file: str, on_disk: bytes
) -> list[Revision]:
    """What the store's own file holds comes first: it may have been saved over before it went."""
    last_written = history.last_written()
    if last_written is None or last_written.fate(file) == "in place":
        return [Revision(SAVE, lambda: on_disk)]
    saves = []
    left_behind = last_written.read()
    if left_behind is not None:
        saves.append(Revision(SAVE, lambda: left_behind))
    restored = history.was_restored(file, on_disk)
    if restored != "no" and _came_back_from_a_stash(git, history, path):
        restored = "no"
    elif restored != "yes" and _was_checked_out(git, path, file):
        restored = "yes"
    if restored == "no" and left_behind is not None and last_written.is_unchanged(left_behind):
        # Watch this save from here on. Or else `git add` and one more would look like a restore.
        last_written.keep(file)
    return [*saves, Revision(SAVES_AFTER_WRITES[restored], lambda: on_disk)]


def _came_back_from_a_stash(git: Git, history: History, path: str) -> bool:
    """Whether `git stash pop` has put the last write back. It leaves its result in AUTO_MERGE."""
    return history.writes()[-1].after in revs_of_blob(git, f"AUTO_MERGE:{path}", path)


def _was_checked_out(git: Git, path: str, file: str) -> bool:
    """Whether the content was staged before the file got it, as when pre-commit stashes the rest.

    `git add` writes the blob, or touches it, after the file is saved.
    """
    blob = git.answer("rev-parse", "-q", "--verify", f":0:{path}")
    if not blob:
        return False
    try:
        staged = os.stat(git.own_path(f"objects/{blob[:2]}/{blob[2:]}"))
        return staged.st_mtime_ns < os.stat(file).st_mtime_ns
    except OSError:
        return False
