"""Looking for stale saves in the commit that is being made."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.files import read_file, read_if_present, replace_file
from archline.canonical.base.rev import rev_of
from archline.canonical.format.reader import GraphFile
from archline.canonical.stale.detect import stale_saves
from archline.checker.project.change_context import StaleFile
from archline.hooks.stale.commits import address_in
from archline.hooks.stale.timeline import timeline

if TYPE_CHECKING:
    from collections.abc import Mapping

    from archline.checker.project.project import Project
    from archline.hooks.git.process import Git
    from archline.hooks.workspace import Workspace

_MOST_ACCEPTED = 200


def find_stale_files(
    workspace: Workspace, git: Git, project: Project, old_paths: Mapping[str, str]
) -> Iterator[StaleFile]:
    """The graph files that have lost work to a stale save.

    `old_paths` gives, for each modified graph file, the path that HEAD has it at.
    """
    for path, old_path in old_paths.items():
        if project.config.severity_of("STALE_REV", path) == "off":
            continue
        try:
            data = project.read(path)
        except (OSError, InvalidInput):
            continue  # that is a finding of its own
        saves = []
        for save in stale_saves(timeline(workspace, git, path, old_path, data)):
            is_meant = _is_accepted(workspace, git, old_path, save.saved.read())
            if save.is_worth_reporting and not is_meant:
                saves.append(save)
        if not saves or _is_exempt(workspace, git, old_path, data):
            continue
        author = _author(git)
        errors = [save for save in saves if save.trace(author)]
        worst = next(iter(errors), saves[0])
        yield StaleFile(path, worst, author)


def record_acceptance(workspace: Workspace, git: Git, old_path: str, data: bytes) -> None:
    """Record that `data`, in any layout, is meant to replace what HEAD has at `old_path`."""
    from archline.canonical.base.lock import write_lock  # for start-up time

    file = workspace.state_folder("accepted")
    os.makedirs(os.path.dirname(file), exist_ok=True)
    new_line = _acceptance_line(git, old_path, data)
    with write_lock(file):
        seen = read_if_present(file)
        lines = (seen or b"").splitlines()
        lines.append(new_line)
        newest = lines[-_MOST_ACCEPTED:]
        replace_file(file, b"\n".join(newest) + b"\n", seen=seen)


def _is_exempt(workspace: Workspace, git: Git, old_path: str, data: bytes) -> bool:
    """Whether `data` undoes work on purpose: git is applying other commits, or the user said so."""
    from archline.hooks.stale.replays import is_replayed  # for start-up time

    return _is_accepted(workspace, git, old_path, data) or is_replayed(git, old_path, data)


def _is_accepted(workspace: Workspace, git: Git, old_path: str, data: bytes) -> bool:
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


def _author(git: Git) -> str:
    """The email address of the commit that is being made, in the form that an `Origin` has it."""
    return address_in(git.answer("var", "GIT_AUTHOR_IDENT") or "")
