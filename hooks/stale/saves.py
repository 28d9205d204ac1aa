"""Looking for stale saves in the commit that is being made."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.files import read_file, read_if_present, replace_file
from archline.canonical.format.reader import GraphFile
from archline.canonical.stale.detect import stale_saves
from archline.hooks.stale.timeline import timeline

if TYPE_CHECKING:
    from collections.abc import Mapping

    from archline.checker.model.findings import Finding
    from archline.checker.project.project import Project
    from archline.hooks.git.process import Git
    from archline.hooks.workspace import Workspace

_MOST_ACCEPTED = 200


def stale_findings(
    workspace: Workspace, git: Git, project: Project, old_paths: Mapping[str, str]
) -> Iterator[Finding]:
    """`old_paths` gives, for each modified graph file, the path that HEAD has it at."""
    for path, old_path in old_paths.items():
        if project.config.severity_of("STALE_REV", path) == "off":
            continue
        try:
            data = project.read(path)
        except (OSError, InvalidInput):
            continue  # that is a finding of its own
        saves = list(stale_saves(timeline(workspace, git, path, old_path, data)))
        if not saves or _is_merging(git) or _is_accepted(workspace, git, old_path, data):
            continue
        if _is_squashing(git, old_path, data):
            continue
        from archline.checker.rules.change.stale import stale_rev

        author = _author(git)
        yield stale_rev(path, max(saves, key=lambda save: save.is_error(author)), author)


def record_acceptance(workspace: Workspace, git: Git, old_path: str, data: bytes) -> None:
    """Record that `data`, in any layout, is meant to replace what HEAD has at `old_path`."""
    from archline.canonical.base.lock import write_lock

    record = workspace.state_folder("accepted")
    os.makedirs(os.path.dirname(record), exist_ok=True)
    line = _acceptance(git, old_path, data)
    with write_lock(record):
        seen = read_if_present(record)
        lines = [*(seen or b"").splitlines(), line][-_MOST_ACCEPTED:]
        replace_file(record, b"\n".join(lines) + b"\n", seen=seen)


def _is_accepted(workspace: Workspace, git: Git, old_path: str, data: bytes) -> bool:
    with suppress(OSError, InvalidInput):
        accepted = read_file(workspace.state_folder("accepted")).splitlines()
        return _acceptance(git, old_path, data) in accepted
    return False


def _acceptance(git: Git, old_path: str, data: bytes) -> bytes:
    """It names what is replaced too: the same content over later work is a new stale save."""
    from archline.canonical.base.rev import rev_of

    blob = git.answer("rev-parse", "-q", "--verify", f"HEAD:{old_path}")
    return f"{blob} {rev_of(GraphFile(data).formatted())}".encode()


def _is_merging(git: Git) -> bool:
    return git.is_merging() or os.path.exists(git.own_path("REVERT_HEAD"))


def _is_squashing(git: Git, path: str, data: bytes) -> bool:
    """SQUASH_MSG outlives an abandoned squash, so `data` must hold some of the squashed work."""
    import re
    from functools import partial

    from archline.canonical.stale.revisions import SAVE, Revision
    from archline.canonical.stale.undoing import keeps_a_change

    message = read_if_present(git.own_path("SQUASH_MSG"))
    if message is None:
        return False
    if not (listed := re.search(rb"(?m)^commit ([0-9a-f]{40,64})\b", message)):
        return os.path.exists(git.own_path("rebase-merge"))  # which words it differently
    tip = listed[1].decode()
    fork = git.answer("merge-base", "HEAD", tip) or "HEAD"
    old, new = (
        Revision(SAVE, partial(git.blob, f"{c}:{path}", path)).document for c in (fork, tip)
    )
    staged = Revision(SAVE, lambda: data).document
    return bool(new and staged and keeps_a_change(old or {"nodes": []}, new, staged))


def _author(git: Git) -> str:
    identity = git.answer("var", "GIT_AUTHOR_IDENT") or ""
    return identity.partition("<")[2].partition(">")[0].casefold()
