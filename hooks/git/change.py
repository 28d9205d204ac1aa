"""What a commit or a push changes."""

from collections.abc import Mapping
from typing import NamedTuple

from archline.checker.files.renames import Renames
from archline.hooks.git.process import Git, GitError

_DIFF = ("--raw", "-z", "--no-abbrev", "--find-renames", "--ignore-submodules=none")
_EMPTY_BLOBS = (  # SHA-1, SHA-256
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
)


class Change(NamedTuple):
    """A rename also counts as a deletion and an addition."""

    base: str  # what the change is measured from: a commit, or the empty tree
    added: frozenset[str]
    deleted: frozenset[str]
    edited: frozenset[str]
    renames: Renames
    old_entries: Mapping[str, str]  # the mode and id that each edited or deleted path had
    promised: frozenset[str] = frozenset()  # intent-to-add entries, which no commit holds

    @property
    def paths(self) -> frozenset[str]:
        return self.added | self.deleted | self.edited


def staged_change(git: Git, base: str = "HEAD") -> Change:
    try:
        fields = git.fields("diff-index", "--cached", *_DIFF, base, "--")
    except GitError:
        if git.commit_id(base):
            raise
        base = git.empty_tree  # the first commit
        fields = git.fields("diff-index", "--cached", *_DIFF, base, "--")
    change = _parse(base, fields)
    # Intent-to-add looks like a new empty file. Asking twice is the only way to tell them apart.
    if not any(blob in field for field in fields for blob in _EMPTY_BLOBS):
        return change
    hiding = ("--cached", "--ita-invisible-in-index")
    real = _parse(base, git.fields("diff-index", *hiding, *_DIFF, base, "--"))
    listed, committed = change.added | change.edited, real.added | real.edited
    return real._replace(promised=listed - committed)


def working_change(git: Git, base: str = "HEAD") -> Change:
    """Staged or not, with untracked files as additions."""
    base = base if git.commit_id(base) else git.empty_tree
    change = _parse(base, git.fields("diff", "--no-ext-diff", "--no-relative", *_DIFF, base, "--"))
    untracked = git.fields("ls-files", "-z", "--others", "--exclude-standard")
    return change._replace(added=change.added.union(untracked))


def change_between(git: Git, base: str, commit: str) -> Change:
    return _parse(base, git.fields("diff-tree", "-r", *_DIFF, base, commit, "--"))


def _parse(base: str, fields: list[str]) -> Change:
    added, deleted, edited, renames = set[str](), set[str](), set[str](), dict[str, str]()
    remaining, old_entries = iter(fields), dict[str, str]()
    for header in remaining:
        old_mode, _, old_id, _, letters = header[1:].split()
        status, path = letters[0], next(remaining)
        if old_mode != "000000":
            old_entries[path] = f"{old_mode} {old_id}"
        if status == "R":
            renames[path] = next(remaining)
        else:
            {"A": added, "D": deleted}.get(status, edited).add(path)
    added.update(renames.values())
    deleted.update(renames)
    return Change(
        base, frozenset(added), frozenset(deleted), frozenset(edited), Renames(renames), old_entries
    )
