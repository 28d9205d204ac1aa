"""A graph file's recent revisions: its commits, and the store's writes since."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from archline.canonical.errors import ArchlineError
from archline.canonical.files import read_file
from archline.canonical.revisions import SAVE, Revision, Step
from archline.hooks.change import change_between
from archline.hooks.git import Git
from archline.hooks.workspace import Workspace

MOST_COMMITS = 20  # that changed the file
DEEPEST = 2000  # commits of any kind: finding 20 in a history of 50,000 takes a quarter second

_LOG = (
    *(
        "-c",
        "log.follow=false",
        "log",
        f"--max-count={MOST_COMMITS}",
        "--first-parent",
        "-m",
        "--ignore-missing",
    ),
    *("--raw", "-z", "--no-abbrev", "--format=%H%x00%P%x00%ae%x00%s", "--encoding=UTF-8"),
    *("--no-renames", "--no-show-signature", "--no-color", "--root"),
)


def timeline(
    workspace: Workspace, git: Git, path: str, old_path: str, data: bytes
) -> list[Revision]:
    """Oldest first, and ending in `data`. HEAD has the file at `old_path`."""
    revisions = list(_committed(git, old_path))[::-1]
    if _may_have_state(workspace):
        revisions += _written(workspace, git, path, old_path, data, revisions)
        if revisions and revisions[-1].step.kind == "write" and revisions[-1].read() == data:
            return revisions
    return [*revisions, Revision(SAVE, lambda: data)]


def _may_have_state(workspace: Workspace) -> bool:
    """Spares a git process where archline has never kept anything."""
    own = os.path.join(workspace.root, ".git")
    unusual = "GIT_DIR" in os.environ or not os.path.isdir(own)
    return unusual or os.path.exists(os.path.join(own, "archline"))


def _committed(git: Git, path: str) -> Iterator[Revision]:
    """Newest first, along first parents: the states that this branch's checkout went through.

    `--follow` would search the whole tree for copies at the commit that created the file.
    """
    tip, room, oldest = "HEAD", MOST_COMMITS, None
    while room and path:
        fields = git.fields(*_LOG, tip, f"^{tip}~{DEEPEST}", "--", path)
        rows, name, path = _rows(fields), path, ""
        for commit, parents, author, subject, raw in rows:
            old_mode, mode, old_blob, blob, status = raw.lstrip("\n:").split()
            if not room or not mode.startswith("100"):
                break
            room -= 1
            step = Step("merge" if " " in parents else "commit", commit, author.casefold(), subject)
            yield Revision(step, partial(git.blob, blob, name))
            oldest = partial(git.blob, old_blob, name) if old_mode.startswith("100") else None
            if status == "A":
                if parents:
                    tip = parents.split()[0]
                    renames = change_between(git, tip, commit).renames
                    path = next((old for old, new in renames.items() if new == name), "")
                break
    if oldest:
        yield Revision(Step("commit"), oldest)


def _rows(fields: list[str]) -> Iterator[list[str]]:
    """A commit's header and its first file. It lists more where the path was once a folder."""
    at = 0
    while at + 5 < len(fields):
        yield fields[at : at + 5]
        at += 4
        while at < len(fields) and fields[at].lstrip("\n").startswith(":"):
            at += 2


def _written(
    workspace: Workspace, git: Git, path: str, old_path: str, data: bytes, commits: list[Revision]
) -> Iterator[Revision]:
    """Each write, after a save if the file was not as the last writer had left it."""
    from archline.canonical.history import History
    from archline.canonical.rev import rev_of

    name = workspace.on_disk(path)
    history = History(workspace.state_folder("history"), name)
    writes = history.writes()
    if not writes:
        return
    from archline.hooks.store import Store

    period = Store(name, workspace.state_folder("history")).period()
    writes = [write for write in writes if write.period == period]
    if not writes:
        return
    # After a revert HEAD has the same file again, and so the same period, as before those writes.
    committed = set()
    for revision in commits[:-1]:
        with suppress(OSError, ArchlineError):
            committed.add(rev_of(revision.read()))
    head = _head_bytes(git, old_path)
    last = rev_of(head) if head else ""
    reverted = committed - {last} if last in committed else set()
    ends = [at for at, write in enumerate(writes) if write.after in reverted]
    writes = writes[max(ends, default=-1) + 1 :]
    with suppress(OSError):
        on_disk = read_file(name)
        unstaged = on_disk.replace(b"\r\n", b"\n") != data.replace(b"\r\n", b"\n")
        if writes and unstaged and writes[-1].after == rev_of(on_disk):
            # The last writes are not lost: they have only not been staged.
            afters, staged = [write.after for write in writes], rev_of(data)
            writes = writes[: afters.index(staged) + 1 if staged in afters else 0]
    if head and not commits:
        yield Revision(Step("commit"), lambda: head)

    def recall(rev: str) -> bytes:
        return history.recall(rev) or b""

    for write in writes:
        if write.before != last:
            yield Revision(SAVE, partial(recall, write.before))
        yield Revision(Step("write", write.after), partial(recall, write.after))
        last = write.after


def _head_bytes(git: Git, path: str) -> bytes | None:
    blob = git.answer("rev-parse", "-q", "--verify", f"HEAD:{path}")
    return git.blob(blob, path) if blob else None
