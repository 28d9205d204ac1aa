"""A commit or a push that waits for a verdict, and what of the project it affects.

Most affect nothing, so this loads no rule and no report. See tests/hooks/test_start_up.py.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from archline.app.session import Session
from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import ArchlineError
from archline.checker.debt import BASELINE_FILE
from archline.checker.files.tree import Tree
from archline.checker.notations.registry import notation_of
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection, narrowed
from archline.hooks import precommit
from archline.hooks.affected import (
    dropped_diagram_files,
    files_to_list,
    project_before,
    select_affected,
    through_links,
    touches_rules_by_path,
)
from archline.hooks.git.change import Change, change_between, staged_change
from archline.hooks.git.process import Git
from archline.hooks.trees.listed import CommitTree, IndexBefore, IndexTree
from archline.hooks.trees.staged import StagedTree, StashedTree
from archline.hooks.workspace import Workspace

if TYPE_CHECKING:
    from archline.checker.engine.passes import LastPass
    from archline.checker.project.change_context import ChangeContext, StaleFile


class PendingChange:
    """`before` is the project without the `change`. With a `gate_base`, only what is new can fail.

    `staged` is what the index changes since HEAD, unless this is no commit. `passed` are the paths
    that pre-commit names.
    """

    def __init__(
        self,
        session: Session,
        project: Project,
        before: Project,
        change: Change,
        selection: Selection,
        *,
        since: str | None,
        gate_base: str | None,
        staged: Change | None = None,
        passed: Collection[str] = (),
    ) -> None:
        self._session = session
        self._git = session.workspace.require_git("judging a change")
        self.project = project
        self._before = before
        self._change = change
        self._affected = selection
        self.only_in: Sequence[str] = ()  # files and folders, if the user has named any
        self._since = since
        self._gate_base = gate_base
        self.staged = staged
        self._passed = passed

    @cached_property
    def to_judge(self) -> Selection:
        return self._narrowed(self._affected)

    @cached_property
    def to_report(self) -> Selection:
        """The same, with the files whose diagrams are only listed. Finding those reads them."""
        touched = self._change.paths.union(self._passed) - self._change.deleted
        files = files_to_list(self.project, touched).union(self._affected.files)
        return self._narrowed(self._affected._replace(files=sorted(files)))

    def _narrowed(self, selection: Selection) -> Selection:
        if self.only_in:
            return narrowed(selection, self.only_in)
        return selection

    def is_known_to_pass(self) -> bool:
        """Whether judging it would show nothing. If so, the cache is saved."""
        if self.to_judge.is_empty:
            passes = not self.context.needs_judging
        else:
            passes = self.last_pass is not None and self.last_pass.still_holds()
        if passes:
            self._session.cache.save()
        return passes

    @cached_property
    def last_pass(self) -> LastPass | None:
        """None if no pass of this change could be kept or used."""
        cache = self._session.cache
        if not cache.keeps or self.project.matrices.given or self.context.needs_judging:
            return None
        if self.to_judge.is_empty or not self.to_judge.is_only_code:
            return None
        from archline.checker.engine.passes import LastPass

        return LastPass(self.project, self.to_judge, self.context, cache)

    @cached_property
    def context(self) -> ChangeContext:
        """What the rules need to know about the change."""
        from archline.checker.project.change_context import ChangeContext

        change = self._change
        asked_about = set(self._passed) - change.paths
        if asked_about and self._git.is_merging():
            asked_about = set()  # pre-commit then passes each file that was in conflict
        return ChangeContext(
            self._before,
            renames=change.renames,
            dropped=dropped_diagram_files(self.project, self._before, change),
            touches_baseline=BASELINE_FILE in change.paths,
            stale_files=self._stale_files(),
            is_merge=self._is_merge,
            gate_base=self._gate_base,
            asked_about=asked_about,
            read_merged=self._read_merged,
            touched=change.paths,
            touches_rules_by_path=touches_rules_by_path(self._before, change),
            moves_files=bool(change.added or change.deleted),
        )

    def _is_merge(self) -> bool:
        # Against any other base, the merged branch's own commits are part of what is judged.
        return self._since in (None, "HEAD") and self._git.is_merging()

    def _read_merged(self, path: str) -> bytes:
        commit, *others = self._git.merged_commits()
        if others:
            raise FileNotFoundError(path)  # any of the branches may have made it what it is
        return self._git.blob(f"{commit}:{path}", path)

    def _stale_files(self) -> list[StaleFile]:
        """The staged graphs that undo newer work."""
        staged = self.staged
        if staged is None:
            return []
        old_paths: dict[str, str] = {}
        for path in self.to_judge.files:
            is_modified = path in staged.edited or staged.renames.is_new_path(path)
            if is_modified and notation_of(path) == "graph":
                old_paths[path] = staged.renames.old_path(path)
        if not old_paths:
            return []
        from archline.hooks.stale.saves import find_stale_files

        return list(find_stale_files(self._session.workspace, self._git, self.project, old_paths))


def change_of_hook(
    session: Session, names: Sequence[str], matrix: str | None = None, since: str | None = None
) -> PendingChange:
    """The commit or the push that pre-commit is about to let through. It passes the `names`."""
    workspace = session.workspace
    git = workspace.require_git("the hook")
    if precommit.is_push(session.surroundings.environment):
        return _push(session, git, matrix, since)  # the disk may hold another branch
    staged = staged_change(git)
    passed = [workspace.path_of(name) for name in names]
    # `pre-commit run --all-files` passes files that are not staged, and stashes nothing.
    is_commit = bool(staged.paths) and staged.paths.issuperset(passed)
    touched = staged.paths.union(passed)
    tree = StashedTree(workspace, git, staged.intent_to_add, touched, is_commit=is_commit)
    project = session.open_project(tree, matrix=matrix)
    return _commit(session, project, tree.index, staged, since, passed)


def change_in_index(
    session: Session, names: Sequence[str], matrix: str | None = None, since: str | None = None
) -> PendingChange:
    """The staged change, as the index has it. `names` narrow down what it affects."""
    workspace = session.workspace
    git = workspace.require_git("--staged")
    staged = staged_change(git)
    tree = StagedTree(workspace, git, staged.intent_to_add)
    project = session.open_project(tree, matrix=matrix)
    pending = _commit(session, project, tree.index, staged, since)
    require_present(workspace, names, tree, deleted=staged.deleted)
    if matrix:
        require_present(workspace, [matrix], tree, deleted=staged.deleted)
    pending.only_in = list(map(workspace.path_of, names))
    return pending


def require_present(
    workspace: Workspace, names: Sequence[str], tree: Tree, deleted: Collection[str] = ()
) -> None:
    for name in names:
        path = workspace.path_of(name)
        if workspace.surroundings.exists(name) or tree.has(path) or path in deleted:
            continue
        if not workspace.is_off_disk(path):
            raise ArchlineError(f"{name}: no such file or folder")


def merge_base_with(git: Git, since: str, tip: str = "HEAD") -> str:
    """The commit that `--since` compares with."""
    from archline.hooks.git.since import merge_base

    return merge_base(git, since or tip, tip)


def _commit(
    session: Session,
    project: Project,
    index: IndexTree,
    staged: Change,
    since: str | None,
    passed: Collection[str] = (),
) -> PendingChange:
    """The index against HEAD. With `since`, the branch's commits count as part of the change."""
    git = session.workspace.require_git("judging a commit")
    change = staged
    gate_base = None
    if since is not None:
        gate_base = merge_base_with(git, since)
        change = staged_change(git, gate_base)
    change = through_links(change, project, index)
    # Listing the base commit as a second tree would double a large repository's time.
    tree_before = IndexBefore(git, index, change.old_entries, change.added)
    before = project_before(project, change, tree_before)
    return PendingChange(
        session,
        project,
        before,
        change,
        select_affected(git, project, before, change, passed),
        since=since,
        gate_base=gate_base,
        staged=staged,
        passed=passed,
    )


def _push(session: Session, git: Git, matrix: str | None, since: str | None) -> PendingChange:
    environment = session.surroundings.environment
    commit = precommit.pushed_commit(git, environment)
    base = precommit.push_base(git, environment, commit)
    gate_base = None
    if since is not None:
        # To the user, `--since HEAD` means "what is being pushed". HEAD itself may be anywhere.
        if since != "HEAD":
            base = merge_base_with(git, since, commit)
        gate_base = base
    tree = CommitTree(git, commit)
    project = session.open_project(tree, matrix=matrix)
    change = through_links(change_between(git, base, commit), project, tree)
    before = project_before(project, change, CommitTree(git, base))
    selection = select_affected(git, project, before, change)
    return PendingChange(
        session, project, before, change, selection, since=since, gate_base=gate_base
    )
