"""Finding the commits that deleted or added paths, for many paths at once, or a word."""

import posixpath
import re
from collections.abc import Collection, Iterator
from typing import Literal

from archline.checker.files.globs import is_glob
from archline.checker.files.paths import folders_above
from archline.checker.project.file_graph.go_packages import package_of
from archline.hooks.git.listing import GitEntry
from archline.hooks.git.process import Git

Event = Literal["A", "D"]  # git's letters for an addition and a deletion

_LOG = (
    *("-c", "log.follow=false", "-c", "log.showSignature=false"),
    *("log", "--format=%H %P", "--no-renames", "--full-history", "--ignore-missing"),
)
_TIPS = ("HEAD", "MERGE_HEAD")
_DIFFS = ("diff-tree", "--stdin", "--always", "-r", "--raw", "-z", "--no-abbrev", "--find-renames")
_MOST_EDITS = 50
_MOST_PATHSPECS = 30  # git tries each of them on each entry of a changed folder


class Commit:
    """What a commit has changed since one of its parents."""

    def __init__(self, commit: str, parent: str) -> None:
        self.id = commit
        self.parent = parent
        self.old_entries: dict[str, GitEntry] = {}
        self.new_entries: dict[str, GitEntry] = {}
        self.renames: dict[str, str] = {}

    def files_with(self, event: Event) -> set[str]:
        if event == "A":
            return self.new_entries.keys() - self.old_entries.keys()
        return self.old_entries.keys() - self.new_entries.keys()


def last_commits(git: Git, event: Event, paths: Collection[str]) -> dict[str, Commit]:
    """For each path, the last commit that did that to the file, or to one in the folder.

    A path may also be a Go package, such as `kiln/*.go`.
    """
    found: dict[str, Commit] = {}
    wanted = set(paths)
    # A merge repeats each change of the branch that it brings, so it is only the last resort.
    for merges in (("--no-merges",), ("--merges", "-m", "--no-patch")):
        if not wanted:
            break
        log = git.answer(*_LOG, f"--diff-filter={event}", *merges, *_TIPS, *_limits(wanted))
        for commit in _commits_in(git, log or ""):
            for file in commit.files_with(event):
                for path in wanted.intersection(_names_for(file)):
                    found[path] = commit
                    wanted.remove(path)
    return found


def commits_with_word(git: Git, word: str, paths: Collection[str]) -> Iterator[Commit]:
    """The last commits that changed a line which has the word in one of the files, newest first."""
    if not paths or not word.isprintable():
        return
    # Not as part of a longer word, or each edit of `stock2` would count for `stock`.
    literal = re.sub(r"[][\\.*+?(){}|^$]", r"\\\g<0>", word)
    search = (f"-G(^|[^[:alnum:]_]){literal}([^[:alnum:]_]|$)", "--no-textconv", "--no-patch")
    limits = ("--no-merges", f"--max-count={_MOST_EDITS}")
    log = git.answer(*_LOG, *search, *limits, *_TIPS, "--", *paths)
    for line in (log or "").splitlines():
        commit, _, parent = line.partition(" ")
        if parent:
            yield Commit(commit, parent)


def _names_for(file: str) -> list[str]:
    return [file, package_of(file) or file, *folders_above(file)]


def _limits(paths: set[str]) -> list[str]:
    """The arguments that keep a log to the commits which may concern those paths."""
    if len(paths) == 1 and not any(map(is_glob, paths)):
        return ["--max-count=1", "--", *paths]
    places = []
    for path in paths:
        if is_glob(path):
            path = posixpath.dirname(path)
        places.append(path)
    if len(places) > _MOST_PATHSPECS:
        places = [posixpath.commonpath(places)]
    return ["--", *(place or "." for place in places)]


def _commits_in(git: Git, log: str) -> list[Commit]:
    """One for each parent of each commit that the log lists, in its order."""
    commits = []
    for line in dict.fromkeys(log.splitlines()):
        commit, *parents = line.split()
        commits += [Commit(commit, parent) for parent in parents]
    if not commits:
        return []
    requests = "".join(f"{commit.id} {commit.parent}\n" for commit in commits)
    fields = iter(git.fields(*_DIFFS, input=requests.encode()))
    position = -1
    for field in fields:
        if field.startswith(":"):
            _add_file(commits[position], field, fields)
        else:  # each diff starts with its commit's id
            position += 1
    return commits


def _add_file(commit: Commit, header: str, fields: Iterator[str]) -> None:
    """Take the path that follows a raw diff's header, or the two of a rename."""
    old_mode, new_mode, old_id, new_id, status = header.removeprefix(":").split()
    old_path = next(fields)
    new_path = old_path
    if status.startswith("R"):
        new_path = next(fields)
        commit.renames[old_path] = new_path
    if status != "A":
        commit.old_entries[old_path] = GitEntry(old_mode, old_id)
    if status != "D":
        commit.new_entries[new_path] = GitEntry(new_mode, new_id)
