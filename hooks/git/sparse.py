"""Files that git tracks and keeps off the disk, as it does outside a sparse checkout."""

import posixpath
import shlex

from archline.canonical.base.errors import ArchlineError
from archline.hooks.git.listing import LINK_MODE, GitEntry
from archline.hooks.git.process import Git

_SKIP_WORKTREE = "S"  # the tag that `git ls-files -t` gives such a file


class NotCheckedOut(ArchlineError):
    """A command needs a file on disk, and only git has it."""


def skipped_entries(git: Git, path: str) -> dict[str, GitEntry]:
    """The index's files at or below `path` that git does not look for on disk."""
    entries = {}
    for row in git.fields("ls-files", "-z", "-t", "--stage", "--", path):
        columns, _, file = row.partition("\t")
        tag, mode, object_id, _stage = columns.split()
        if tag == _SKIP_WORKTREE:
            entries[file] = GitEntry(mode, object_id)
    return entries


def read_skipped(git: Git, path: str) -> bytes | None:
    """What the index has at `path`, or None unless git keeps that file off the disk."""
    entry = skipped_entries(git, path).get(path)
    if entry is None:
        return None
    if entry.mode == LINK_MODE:
        raise not_checked_out(git, path)
    return git.blob(entry.object_id, path)


def not_checked_out(git: Git, path: str) -> NotCheckedOut:
    """The error for such a file, with the command that puts it on disk."""
    return NotCheckedOut(
        f"{path} is tracked but not checked out, so it was left as it is; "
        f"run `{_checkout_command(git, path)}` at the repository's root, and try again"
    )


def _checkout_command(git: Git, path: str) -> str:
    folder = posixpath.dirname(path)
    if git.is_set("core.sparseCheckout"):
        if not git.is_set("core.sparseCheckoutCone"):
            return shlex.join(["git", "sparse-checkout", "add", f"/{path}"])
        if folder:
            return shlex.join(["git", "sparse-checkout", "add", folder])
    return shlex.join(["git", "restore", "--ignore-skip-worktree-bits", "--", path])
