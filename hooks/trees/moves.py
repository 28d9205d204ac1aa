"""Where files have gone: in recent commits, in the index, and on disk."""

from posixpath import basename
from typing import NamedTuple

from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.line_ends import to_lf
from archline.checker.files.marker_moves import with_markers_in_place
from archline.checker.files.tree import Tree, blob_id
from archline.hooks.git.change import staged_change
from archline.hooks.git.process import Git
from archline.hooks.trees.listed import IndexTree

_MOST_COMMITS = 100
_RENAMES_ONLY = ("-r", "-z", "--no-commit-id", "--name-status", "--find-renames", "--diff-filter=R")


class _Move(NamedTuple):
    old: str
    new: str


class _Fingerprint(NamedTuple):
    """What a file keeps when it is moved to another folder."""

    name: str
    content_id: str | None


def recent_moves(git: Git, disk: Tree) -> dict[str, str]:
    """The present path for each path that is gone."""
    oldest_first = [*_committed_moves(git), *_staged_moves(git), *_unstaged_moves(git, disk)]
    # Going back in time, it is already known where a move's new path has ended up.
    final_paths: dict[str, str] = {}
    for move in reversed(oldest_first):
        final_paths[move.old] = final_paths.get(move.new, move.new)
    present_paths: dict[str, str] = {}
    for old, new in final_paths.items():
        if disk.has(new) and not disk.has(old):
            present_paths[old] = new
    return with_markers_in_place(present_paths)


def _committed_moves(git: Git) -> list[_Move]:
    """The renames in the last commits, oldest first."""
    if git.commit_id("HEAD") is None:
        return []
    commits = git.text("rev-list", "--reverse", f"--max-count={_MOST_COMMITS}", "HEAD")
    fields = iter(git.fields("diff-tree", "--stdin", *_RENAMES_ONLY, input=commits.encode()))
    moves: list[_Move] = []
    for _status in fields:
        moves.append(_Move(old=next(fields), new=next(fields)))
    return moves


def _staged_moves(git: Git) -> list[_Move]:
    return [_Move(old, new) for old, new in staged_change(git).renames.items()]


def _unstaged_moves(git: Git, disk: Tree) -> list[_Move]:
    """The moves by a plain `mv`. git does not see them, but the file keeps its name and content."""
    index = IndexTree(git)
    gone: dict[_Fingerprint, list[str]] = {}
    for path in index.paths:
        if not disk.has(path):
            fingerprint = _Fingerprint(basename(path), index.content_id(path))
            gone.setdefault(fingerprint, []).append(path)
    gone_names = {fingerprint.name for fingerprint in gone}
    if not gone_names:
        return []
    algorithm = git.text("rev-parse", "--show-object-format").strip()

    moves: list[_Move] = []
    for path in disk.paths:
        if basename(path) not in gone_names or index.has(path):
            continue
        try:
            data = disk.read(path)
        except (OSError, LimitExceeded):
            continue
        for as_staged in (data, to_lf(data)):  # git may have checked it out with CRLF
            old_paths = gone.get(_Fingerprint(basename(path), blob_id(as_staged, algorithm)))
            if old_paths:
                moves.append(_Move(old=old_paths.pop(0), new=path))
                break
    return moves
