"""What every operation works with. Only here are projects opened and judged."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from archline.hooks.workspace import Workspace

# The checker is imported where it is first used, since `fmt` and the store's commands need none
# of it. The row "fmt --check, 60 records" depends on that.
if TYPE_CHECKING:
    from archline.checker.engine.report import Report
    from archline.checker.files.cache import Cache
    from archline.checker.files.tree import Tree
    from archline.checker.model.findings import Finding
    from archline.checker.project.project import Project
    from archline.checker.project.selection import Scope

Progress = Callable[[str], None]


def ignore_progress(path: str) -> None:
    pass


class Session:
    """Work on one workspace, by one thread. `progress` is called with each file as it is begun."""

    def __init__(
        self, workspace: Workspace, *, use_cache: bool = True, progress: Progress = ignore_progress
    ) -> None:
        self.workspace = workspace
        self.surroundings = workspace.surroundings
        self.progress = progress
        self._use_cache = use_cache

    def open_project(
        self, tree: Tree, *, named: Iterable[str] = (), matrix: str | None = None
    ) -> Project:
        """The project in `tree`.

        `named` are the paths of the files that the user asked for. `matrix` is the name of a matrix
        to use for every diagram.
        """
        from archline.checker.config.model import load_config
        from archline.checker.project.project import Project

        given_matrix = None
        if matrix is not None:
            given_matrix = (self.workspace.path_of(matrix), self._read_matrix(tree, matrix))
        project = Project(tree, load_config(tree), given_matrix, cache=self._cache)
        project.named.update(named)
        return project

    @contextlib.contextmanager
    def working_project(self, *, named: Iterable[str] = ()) -> Iterator[Project]:
        """Yields the project that is on disk now, and afterwards saves the cache."""
        from archline.hooks.trees.disk import working_tree

        yield self.open_project(working_tree(self.workspace), named=named)
        self._cache.save()

    def judge(
        self,
        project: Project,
        scope: Scope,
        *,
        policy: str | None = None,
        stale_saves: Iterable[Finding] = (),
        gate_base: str | None = None,
        merge_may_loosen: bool = False,
    ) -> Report:
        """The report on `scope`. The cache is saved.

        With `gate_base`, only what is new since that commit can fail. With `merge_may_loosen`, a
        merge is not blamed for loosened rules, since the other branch has answered for them.
        """
        from archline.checker.engine.report import Report

        if scope.is_empty and gate_base is None:
            self._cache.save()
            return Report(project.read)
        from archline.checker.engine.run import judge  # most commits affect no diagram

        scope = scope._replace(policy=policy)
        report = judge(project, scope, self.progress, stale_saves)
        if merge_may_loosen and "RULES_LOOSENED" in report.counts_by_code() and self._is_merging():
            report.findings = [found for found in report.findings if found.code != "RULES_LOOSENED"]
        if gate_base is not None:
            from archline.checker.debt.gate import apply_gate

            apply_gate(report, project, scope, gate_base)
        self._cache.save()
        return report

    @cached_property
    def _cache(self) -> Cache:
        from archline.checker.files.cache import Cache
        from archline.hooks.cache import DiskCache

        if self._use_cache:
            return DiskCache(self.workspace)
        return Cache()

    def _read_matrix(self, tree: Tree, name: str) -> bytes | None:
        """The matrix as `tree` has it, or else as the disk has it. None if neither does."""
        path = self.workspace.path_of(name)
        try:
            if tree.has(path):
                return tree.read(path)
            return self.surroundings.read(name)
        except FileNotFoundError:
            return None

    def _is_merging(self) -> bool:
        git = self.workspace.git
        return git is not None and git.is_merging()
