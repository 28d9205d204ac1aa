"""A graph file's recent revisions: its commits, and the store's writes since."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from archline.canonical.base.files import read_file
from archline.canonical.stale.revisions import SAVE, Revision, Step
from archline.hooks.git.change import change_between
from archline.hooks.git.process import Git
from archline.hooks.workspace import Workspace

if TYPE_CHECKING:
    from archline.canonical.store.history import History, Write

MOST_COMMITS = 20  # that changed the file
DEEPEST = 2000  # commits of any kind: finding 20 in a history of 50,000 takes a quarter second

# These overrule whatever in the user's config would change the output.
_LOG = (
    *("-c", "log.follow=false", "-c", "log.diffMerges=separate", "log"),
    *(f"--max-count={MOST_COMMITS}", "--first-parent", "-m", "--ignore-missing"),
    *("--raw", "-z", "--no-abbrev", "--format=%H%x00%P%x00%ae%x00%s", "--encoding=UTF-8"),
    *("--no-renames", "--no-show-signature", "--no-color", "--root"),
)


class _Commit(NamedTuple):
    revision: Revision
    path: str
    blob: str


def timeline(
    workspace: Workspace, git: Git, path: str, old_path: str, data: bytes
) -> list[Revision]:
    """Oldest first, and ending in `data`. HEAD has the file at `old_path`."""
    commits = list(_committed(git, old_path))[::-1]
    revisions = [commit.revision for commit in commits]
    if _may_have_state(workspace):
        paths = {path, old_path, *(commit.path for commit in commits)}
        if journal := _journal(workspace, paths):
            if not commits and (
                blob := git.answer("rev-parse", "-q", "--verify", f"HEAD:{old_path}")
            ):
                commits = [_unlisted(git, old_path, blob)]
                revisions = [commits[0].revision]
            writes = _since(git, journal, commits, path) if commits else []
            revisions += _written(journal, _staged(writes, workspace.on_disk(path), data), commits)
        if revisions and revisions[-1].step.kind == "write" and revisions[-1].read() == data:
            return revisions
    return [*revisions, Revision(SAVE, lambda: data)]


def with_last_commit_as_save(
    workspace: Workspace, git: Git, old_path: str, revisions: list[Revision]
) -> list[Revision]:
    """The timeline `revisions`, with the file's last commit as the hook saw it: not yet made."""
    commits = list(_committed(git, old_path))[::-1]
    if len(commits) < 2 or commits[-1].revision.step.kind == "merge":
        return revisions
    *earlier, last = commits
    journal = _journal(workspace, {commit.path for commit in commits})
    writes = _since(git, journal, earlier, last.path, saved=last.revision.read())
    before = [*revisions[: len(earlier)], *_written(journal, writes, earlier)]
    if before[-1].read() != last.revision.read():
        before.append(Revision(SAVE, last.revision.read))
    return before + revisions[len(commits) :]


def _may_have_state(workspace: Workspace) -> bool:
    """Spares a git process where archline has never kept anything."""
    own = os.path.join(workspace.root, ".git")
    unusual = "GIT_DIR" in os.environ or not os.path.isdir(own)
    return unusual or os.path.exists(os.path.join(own, "archline"))


def _committed(git: Git, path: str) -> Iterator[_Commit]:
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
            yield _Commit(Revision(step, partial(git.blob, blob, name)), name, blob)
            oldest = _unlisted(git, name, old_blob) if old_mode.startswith("100") else None
            if status == "A":
                if parents:
                    tip = parents.split()[0]
                    renames = change_between(git, tip, commit).renames
                    path = next((old for old, new in renames.items() if new == name), "")
                break
    if oldest:
        yield oldest


def _unlisted(git: Git, path: str, blob: str) -> _Commit:
    return _Commit(Revision(Step("commit"), partial(git.blob, blob, path)), path, blob)


def _rows(fields: list[str]) -> Iterator[list[str]]:
    """A commit's header and its first file. It lists more where the path was once a folder."""
    at = 0
    while at + 5 < len(fields):
        yield fields[at : at + 5]
        at += 4
        while at < len(fields) and fields[at].lstrip("\n").startswith(":"):
            at += 2


def _journal(workspace: Workspace, paths: set[str]) -> dict[Write, History]:
    """The store's writes under each name that the file has had, oldest first."""
    from archline.canonical.store.history import History

    folder = workspace.state_folder("history")
    histories = [History(folder, workspace.on_disk(path)) for path in sorted(paths)]
    rows = [(write, history) for history in histories for write in history.writes()]
    return dict(sorted(rows, key=lambda row: row[0].time_ns) if len(paths) > 1 else rows)


def _since(
    git: Git, journal: Iterable[Write], commits: list[_Commit], path: str, saved: bytes = b""
) -> list[Write]:
    """The writes made on top of the last of `commits`, and not put aside since."""
    head = commits[-1]
    # Under a new name that is not yet committed, the store finds nothing in HEAD.
    periods = {head.blob} if path == head.path else {head.blob, ""}
    writes = [write for write in journal if write.period in periods]
    if not writes:
        return []
    from archline.hooks.stale.discards import not_discarded, revs_of

    # After a revert HEAD has the same file again, and so the same period, as before those writes.
    committed = [revs_of(commit.revision.read) for commit in commits]
    if committed[-1] in committed[:-1]:
        reverted = set[str]().union(*committed) - committed[-1]
        ends = [at for at, write in enumerate(writes) if write.after in reverted]
        writes = writes[max(ends, default=-1) + 1 :]
    known = revs_of(lambda: saved).union(*committed)
    return not_discarded(git, writes, {path, head.path}, head.blob, known)


def _staged(writes: list[Write], name: str, data: bytes) -> list[Write]:
    """Without the last writes, if they are not lost but have only not been staged."""
    from archline.canonical.base.rev import rev_of

    with suppress(OSError):
        on_disk = read_file(name) if writes else data
        unstaged = on_disk.replace(b"\r\n", b"\n") != data.replace(b"\r\n", b"\n")
        if unstaged and writes[-1].after == rev_of(on_disk):
            afters, staged = [write.after for write in writes], rev_of(data)
            return writes[: afters.index(staged) + 1 if staged in afters else 0]
    return writes


def _written(
    journal: dict[Write, History], writes: list[Write], commits: list[_Commit]
) -> Iterator[Revision]:
    """Each write, after a save if the file was not as the last writer had left it."""
    from archline.canonical.base.rev import rev_of

    def recall(write: Write, rev: str) -> bytes:
        return journal[write].recall(rev) or b""

    last = rev_of(commits[-1].revision.read()) if writes else ""
    for write in writes:
        if write.before != last:
            yield Revision(SAVE, partial(recall, write, write.before))
        yield Revision(Step("write", write.after), partial(recall, write, write.after))
        last = write.after
