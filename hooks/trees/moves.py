"""Where files have gone: in recent commits, in the index, and on disk."""

from archline.canonical.base.errors import LimitExceeded
from archline.checker.files.tree import Tree, blob_id
from archline.hooks.git.change import staged_change
from archline.hooks.git.process import Git
from archline.hooks.trees.listed import IndexTree

_MOST_COMMITS = 100


def recent_moves(git: Git, disk: Tree) -> dict[str, str]:
    """The present path for each path that is gone."""
    steps = [*_committed(git), *staged_change(git).renames.items(), *_unstaged(git, disk)]
    moves: dict[str, str] = {}
    for old, new in reversed(steps):
        moves[old] = moves.get(new, new)
    return {old: new for old, new in moves.items() if disk.has(new) and not disk.has(old)}


def _committed(git: Git) -> list[tuple[str, str]]:
    """Oldest first."""
    if git.commit_id("HEAD") is None:
        return []
    commits = git.text("rev-list", "--reverse", f"--max-count={_MOST_COMMITS}", "HEAD")
    options = ("-r", "-z", "--no-commit-id", "--name-status", "--find-renames", "--diff-filter=R")
    fields = git.text("diff-tree", "--stdin", *options, input=commits.encode()).split("\0")
    return list(zip(fields[1::3], fields[2::3], strict=False))


def _unstaged(git: Git, disk: Tree) -> list[tuple[str, str]]:
    """git does not see a plain `mv`, but the file has kept its content and its name."""
    index = IndexTree(git)
    gone: dict[tuple[str | None, str], list[str]] = {}
    for path in (path for path in index.paths if not disk.has(path)):
        gone.setdefault((index.content_id(path), path.rpartition("/")[2]), []).append(path)
    names, moves = {name for _, name in gone}, []
    for path in (path for path in disk.paths if path.rpartition("/")[2] in names):
        try:
            key = (blob_id(disk.read(path)), path.rpartition("/")[2])
        except (OSError, LimitExceeded):
            continue
        if not index.has(path) and gone.get(key):
            moves.append((gone[key].pop(0), path))
    return moves
