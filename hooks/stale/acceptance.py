"""The record of what `archline accept` has said is meant."""

import os

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.files import read_file, read_if_present, replace_file
from archline.canonical.base.lock import write_lock
from archline.canonical.base.rev import rev_of
from archline.canonical.format.reader import GraphFile
from archline.hooks.git.process import Git
from archline.hooks.workspace import Workspace

_MOST_ACCEPTED = 200


def record_acceptance(workspace: Workspace, git: Git, old_path: str, data: bytes) -> None:
    """Record that `data`, in any layout, is meant to replace what HEAD has at `old_path`."""
    file = workspace.state_folder("accepted")
    os.makedirs(os.path.dirname(file), exist_ok=True)
    new_line = _acceptance_line(git, old_path, data)
    with write_lock(file):
        seen = read_if_present(file)
        lines = (seen or b"").splitlines()
        lines.append(new_line)
        newest = lines[-_MOST_ACCEPTED:]
        replace_file(file, b"\n".join(newest) + b"\n", seen=seen)


def is_accepted(workspace: Workspace, git: Git, old_path: str, data: bytes) -> bool:
    try:
        lines = read_file(workspace.state_folder("accepted")).splitlines()
        return _acceptance_line(git, old_path, data) in lines
    except (OSError, InvalidInput):
        return False


def _acceptance_line(git: Git, old_path: str, data: bytes) -> bytes:
    """The blob that is replaced, and the rev of what replaces it, once formatted.

    It names both because the same content, saved over later work, is a new stale save.
    """
    replaced = git.blob_in_head(old_path)
    rev = rev_of(GraphFile(data).formatted())
    return f"{replaced} {rev}".encode()
