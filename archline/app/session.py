"""What every operation works with. Only here are projects opened and judged."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.hooks.workspace import Workspace

# The checker is imported where it is first used, since `fmt` and the store's commands need none
# of it. The row "fmt --check, 60 records" depends on that.
if TYPE_CHECKING:
    from archline.checker.engine.report import Report
    from archline.checker.files.cache import Cache
    from archline.checker.files.tree import Tree
    from archline.checker.project.change_context import ChangeContext
    from archline.checker.project.inputs import Progress
    from archline.checker.project.past import History, Past, Survey
    from archline.checker.project.project import Project
    from archline.checker.project.selection import Selection


def ignore_progress(path: str) -> None:
    pass


class Session:
    """Work on one workspace, by one thread. `progress` is called with each file as it is begun.

    It starts by settling any rename or move that was interrupted, and `notice` then says how.
    """

    def __init__(
        self, workspace: Workspace, *, use_cache: bool = True, progress: Progress = ignore_progress
    ) -> None:
        self.workspace = workspace
        self.surroundings = workspace.surroundings
        self.progress = progress
        self._use_cache = use_cache
        self.notice = " ".join(filter(None, [self._settle_any_rename(), self._settle_any_move()]))

    def open_project(
        self, tree: Tree, *, named: Collection[str] = (), matrix: str | None = None
    ) -> Project:
        """The project in `tree`.

        `named` are the paths of the files that the user asked for. `matrix` is the name of a matrix
        to use for every diagram.
        """
        from archline.checker.project.matrices import GivenMatrix
        from archline.checker.project.project import Project
        from archline.checker.rules.catalog import CODES

        given = None
        if matrix is not None:
            given = GivenMatrix(self.workspace.path_of(matrix), self._read_matrix(tree, matrix))
        return Project(tree, CODES, cache=self.cache, named=named, matrix=given)

    @contextlib.contextmanager
    def working_project(self, *, named: Collection[str] = ()) -> Iterator[Project]:
        """Yields the project that is on disk now, and afterwards saves the cache."""
        from archline.hooks.trees.disk import working_tree

        yield self.open_project(working_tree(self.workspace), named=named)
        self.cache.save()

    def judge(
        self,
        project: Project,
        selection: Selection,
        change: ChangeContext | None = None,
        *,
        policy: str | None = None,
        use_baseline: bool = True,
    ) -> Report:
        """The report on the selection. The cache is saved."""
        if selection.is_empty and not (change and change.needs_judging):
            from archline.checker.engine.report import Report

            report = Report(project.read)
        else:
            from archline.checker.engine.run import judge, needs_past

            history = None
            if needs_past(project, change):
                history = self._history_of(project)
            report = judge(
                project,
                selection,
                change,
                policy_name=policy,
                use_baseline=use_baseline,
                history=history,
                progress=self.progress,
            )
        self.cache.save()
        return report

    def survey(self, project: Project, selection: Selection) -> tuple[Survey, Past]:
        """What the rules find in the selection, and what led to it. A baseline is made of those."""
        from archline.checker.engine.run import survey

        return survey(project, selection, self.progress), self.past(project, selection)

    def past(
        self, project: Project, selection: Selection, change: ChangeContext | None = None
    ) -> Past:
        """What led to the project."""
        from archline.checker.engine.run import past_of

        return past_of(project, selection, change, self._history_of(project))

    def _settle_any_rename(self) -> str:
        if not self.workspace.has_unfinished_rename():
            return ""
        from archline.app.moving.rename_writing import RenameWriter  # there hardly ever is one

        with RenameWriter(self.workspace, self.open_project).alone() as notice:
            return notice

    def _settle_any_move(self) -> str:
        if not self.workspace.has_unfinished_move():
            return ""
        from archline.app.moving.move_writing import MoveWriter  # there hardly ever is one

        with MoveWriter(self.workspace).alone() as notice:
            return notice

    def _history_of(self, project: Project) -> History | None:
        from archline.checker.project.past import LazyHistory

        git = self.workspace.git
        if git is None:
            return None

        def open_history() -> History:
            from archline.hooks.trees.history import GitHistory

            return GitHistory(git, project.tree)

        return LazyHistory(open_history)

    @cached_property
    def cache(self) -> Cache:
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
