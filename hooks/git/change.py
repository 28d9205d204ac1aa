"""What a commit or a push changes."""

from collections.abc import Mapping
from typing import NamedTuple

from archline.checker.files.renames import Renames
from archline.hooks.git.listing import GitEntry
from archline.hooks.git.process import Git, GitError

_RAW_DIFF = ("--raw", "-z", "--no-abbrev", "--find-renames", "--ignore-submodules=none")
_ABSENT_MODE = "000000"
_EMPTY_BLOB_SHA1 = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
_EMPTY_BLOB_SHA256 = "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"


class Change(NamedTuple):
    """The paths that differ from `base`. A rename also counts as a deletion and an addition."""

    base: str  # what the change is measured from: a commit, or the empty tree
    added: frozenset[str]
    deleted: frozenset[str]
    edited: frozenset[str]
    renames: Renames
    old_entries: Mapping[str, GitEntry]  # what each edited or deleted path was
    intent_to_add: frozenset[str] = frozenset()  # intent-to-add entries, which no commit holds

    @property
    def paths(self) -> frozenset[str]:
        return self.added | self.deleted | self.edited


def staged_change(git: Git, base: str = "HEAD") -> Change:
    """What a commit made now would change since `base`."""
    try:
        fields = _diff_index(git, base)
    except GitError:
        if git.commit_id(base):
            raise
        base = git.empty_tree  # the first commit
        fields = _diff_index(git, base)
    in_index = _parse(base, fields)
    # Intent-to-add looks like a new empty file. Asking twice is the only way to tell them apart.
    if not any(map(_names_empty_blob, fields)):
        return in_index
    in_commit = _parse(base, _diff_index(git, base, "--ita-invisible-in-index"))
    intent_to_add = (in_index.added | in_index.edited) - (in_commit.added | in_commit.edited)
    return in_commit._replace(intent_to_add=intent_to_add)


def working_change(git: Git, base: str = "HEAD") -> Change:
    """What the working tree changes since `base`, staged or not. Untracked files are additions."""
    if git.commit_id(base) is None:
        base = git.empty_tree
    fields = git.fields("diff", "--no-ext-diff", "--no-relative", *_RAW_DIFF, base, "--")
    tracked = _parse(base, fields)
    untracked = git.fields("ls-files", "-z", "--others", "--exclude-standard")
    return tracked._replace(added=tracked.added.union(untracked))


def change_between(git: Git, base: str, commit: str) -> Change:
    return _parse(base, git.fields("diff-tree", "-r", *_RAW_DIFF, base, commit, "--"))


def _diff_index(git: Git, base: str, *options: str) -> list[str]:
    return git.fields("diff-index", "--cached", *options, *_RAW_DIFF, base, "--")


def _names_empty_blob(field: str) -> bool:
    return _EMPTY_BLOB_SHA1 in field or _EMPTY_BLOB_SHA256 in field


def _parse(base: str, fields: list[str]) -> Change:
    """The change in a raw diff. A file has a header and a path, and a renamed one two paths."""
    added: set[str] = set()
    deleted: set[str] = set()
    edited: set[str] = set()
    new_by_old: dict[str, str] = {}
    old_entries: dict[str, GitEntry] = {}
    remaining = iter(fields)
    for header in remaining:
        old_mode, _new_mode, old_id, _new_id, status = header.removeprefix(":").split()
        path = next(remaining)
        if old_mode != _ABSENT_MODE:
            old_entries[path] = GitEntry(old_mode, old_id)
        if status.startswith("R"):  # a score follows the letter
            new_path = next(remaining)
            new_by_old[path] = new_path
            deleted.add(path)
            added.add(new_path)
        elif status == "A":
            added.add(path)
        elif status == "D":
            deleted.add(path)
        else:
            edited.add(path)
    if new_by_old:
        from archline.checker.files.marker_moves import with_markers_in_place  # most move nothing

        new_by_old = with_markers_in_place(new_by_old)
    return Change(
        base=base,
        added=frozenset(added),
        deleted=frozenset(deleted),
        edited=frozenset(edited),
        renames=Renames(new_by_old),
        old_entries=old_entries,
    )
