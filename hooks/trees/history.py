"""The steps by which git's commits and its index led to the tree that is judged."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import is_outside
from archline.checker.files.renames import NO_RENAMES, Renames
from archline.checker.files.tree import Tree
from archline.checker.project.past import History, Step
from archline.hooks.git.change import staged_change
from archline.hooks.git.deletions import Commit, Event, commits_with_word, last_commits
from archline.hooks.git.listing import GitEntry, GitListing
from archline.hooks.git.process import Git
from archline.hooks.trees.listed import CommitTree, GitTree, IndexTree


class GitHistory(History):
    def __init__(self, git: Git, tree: Tree) -> None:
        self._git = git
        self._tree = tree
        self._removals = _Search(git, "D")
        self._additions = _Search(git, "A")

    def last_commit(self) -> Tree | None:
        return self._head

    def uncommitted_steps(self) -> Sequence[Step]:
        return self._uncommitted_steps

    def removal_of(self, path: str, likewise: Iterable[str]) -> Step | None:
        return self._removals.step_for(path, likewise)

    def addition_of(self, path: str, likewise: Iterable[str]) -> Step | None:
        return self._additions.step_for(path, likewise)

    def edits_of_word(self, word: str, paths: Sequence[str]) -> Iterator[Step]:
        for commit in commits_with_word(self._git, word, list(filter(_git_can_have, paths))):
            before = CommitTree(self._git, commit.parent)
            yield Step(before, CommitTree(self._git, commit.id), NO_RENAMES)

    @cached_property
    def _head(self) -> Tree | None:
        commit = self._git.commit_id("HEAD")
        if commit is None:
            return None
        return CommitTree(self._git, commit)

    @cached_property
    def _uncommitted_steps(self) -> list[Step]:
        since_index = Step(IndexTree(self._git), self._tree, NO_RENAMES)
        if self._head is None:
            return [since_index]
        return [Step(self._head, self._tree, staged_change(self._git).renames), since_index]


class _Search:
    """The last commits that deleted paths, or that added them. None is looked for twice."""

    def __init__(self, git: Git, event: Event) -> None:
        self._git = git
        self._event = event
        self._steps: dict[str, Step | None] = {}

    def step_for(self, path: str, likewise: Iterable[str]) -> Step | None:
        if path not in self._steps:
            paths = {path, *likewise}.difference(self._steps)
            self._steps.update(dict.fromkeys(paths))
            commits = last_commits(self._git, self._event, list(filter(_git_can_have, paths)))
            steps = {commit: _step_of(self._git, commit) for commit in set(commits.values())}
            for each, commit in commits.items():
                self._steps[each] = steps[commit]
        return self._steps[path]


def _git_can_have(path: str) -> bool:
    return path != "" and not is_outside(path) and "\0" not in path


def _step_of(git: Git, commit: Commit) -> Step:
    step = Step(CommitTree(git, commit.parent), CommitTree(git, commit.id), Renames(commit.renames))
    step.went = GitTree(git, _ChangedFiles(commit.old_entries))
    step.came = GitTree(git, _ChangedFiles(commit.new_entries))
    return step


class _ChangedFiles(GitListing):
    """One side of a diff."""

    def __init__(self, entries: Mapping[str, GitEntry]) -> None:
        self._entries = entries

    def list_paths(self) -> Sequence[str]:
        return sorted(self._entries)

    def entry(self, path: str) -> GitEntry | None:
        return self._entries.get(path)

    def paths_with_mode(self, mode: str) -> list[str]:
        return [path for path in self.paths if self._entries[path].mode == mode]
