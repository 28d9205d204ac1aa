"""The steps by which git's commits and its index led to the tree that is judged."""

from functools import cached_property

from archline.checker.files.paths import is_outside
from archline.checker.files.renames import NO_RENAMES
from archline.checker.files.tree import Tree
from archline.checker.project.past import History, Step, holds
from archline.hooks.git.change import change_between, staged_change
from archline.hooks.git.deletions import last_deletion
from archline.hooks.git.process import Git
from archline.hooks.trees.listed import CommitTree, IndexTree


class GitHistory(History):
    def __init__(self, git: Git, tree: Tree) -> None:
        self._git = git
        self._tree = tree
        self._committed: list[Step] = []  # one commit often removes many of the paths asked for
        self._removals: dict[str, Step | None] = {}

    def last_commit(self) -> Tree | None:
        return self._head

    def removal_of(self, path: str) -> Step | None:
        if path not in self._removals:
            self._removals[path] = self._find_removal(path)
        return self._removals[path]

    def _find_removal(self, path: str) -> Step | None:
        if is_outside(path) or "\0" in path:
            return None
        if self._head is not None and holds(self._head, path):
            return self._since_head
        if holds(self._index, path):
            return Step(self._index, self._tree, NO_RENAMES)
        for step in self._committed:
            if step.removes(path):
                return step
        deletion = last_deletion(self._git, path)
        if deletion is None:
            return None
        parent, commit = deletion
        renames = change_between(self._git, parent, commit).renames
        step = Step(CommitTree(self._git, parent), CommitTree(self._git, commit), renames)
        self._committed.append(step)
        return step

    @cached_property
    def _head(self) -> Tree | None:
        commit = self._git.commit_id("HEAD")
        if commit is None:
            return None
        return CommitTree(self._git, commit)

    @cached_property
    def _index(self) -> Tree:
        return IndexTree(self._git)

    @cached_property
    def _since_head(self) -> Step:
        assert self._head is not None
        return Step(self._head, self._tree, staged_change(self._git).renames)
