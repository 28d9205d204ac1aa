"""The overall scores of past commits, read from git."""

import gc
from typing import NamedTuple

from archline.app.outside.joining import with_held_debt
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError, MissingExtra
from archline.checker.config.model import OWN_FILE, SHARED_FILE, ConfigError
from archline.checker.languages.sources import kind_by_name
from archline.checker.project.project import Project
from archline.checker.project.selection import select_everything
from archline.checker.views.debts import debts_on
from archline.checker.views.overall import Overall, overall_of
from archline.hooks.affected import (
    dropped_diagram_files,
    project_before,
    select_affected,
    through_links,
    touches_rules_by_path,
)
from archline.hooks.git.change import Change, change_between
from archline.hooks.git.commit_log import MOST_COMMITS, LoggedCommit, is_shallow, main_line
from archline.hooks.git.listing import GitEntry, ListingBefore
from archline.hooks.git.process import Git
from archline.hooks.trees.listed import CommitTree, GitTree


class PastScore(NamedTuple):
    commit: LoggedCommit
    overall: Overall


class ScoreHistory(NamedTuple):
    rows: list[PastScore]  # the newest first
    why_short: str = ""  # if there are too few, for want of commits to look at


def score_history(session: Session, count: int) -> ScoreHistory:
    """The last `count` commits of the first-parent line that change what a score depends on."""
    git = session.workspace.require_git("--history")
    most = count + MOST_COMMITS  # or a diagram of one quiet folder would have all history read
    commits = main_line(git, most)
    trees = _Trees(git)
    rows = []
    for commit in commits:
        overall = _overall_if_it_matters(session, trees, commit)
        if overall is not None:
            rows.append(PastScore(commit, overall))
        gc.collect(0)  # a project has cycles, and a brief command runs without the collector
        if len(rows) == count:
            return ScoreHistory(rows)

    if not commits:
        return ScoreHistory(rows, "there is no commit yet")
    if commits[-1].parent is not None:
        return ScoreHistory(rows, f"only the last {most:,} commits were looked at")
    if is_shallow(git):
        return ScoreHistory(rows, "the clone is shallow; `git fetch --unshallow` brings the rest")
    return ScoreHistory(rows)


class _Trees:
    """The trees of commits, each the parent of the one before.

    git lists only the first. Each other is that one, with the changes since taken back.
    """

    def __init__(self, git: Git) -> None:
        self.git = git
        self._start_at("HEAD")

    def _start_at(self, commit: str) -> None:
        self._commit = commit
        self._first = CommitTree(self.git, commit)
        self._tree: GitTree = self._first
        self._old_entries: dict[str, GitEntry] = {}
        self._added: set[str] = set()

    def around(self, commit: str, change: Change) -> tuple[GitTree, GitTree]:
        """The commit's tree, and the one before its change."""
        if commit != self._commit:  # it is the first, or git could not tell the last one's change
            self._start_at(commit)
        after = self._tree
        kept = {path: old for path, old in self._old_entries.items() if path not in change.added}
        self._old_entries = {**kept, **change.old_entries}
        self._added = self._added.difference(change.old_entries).union(change.added)
        listing = ListingBefore(self._first.listing, self._old_entries, self._added)
        self._tree = GitTree(self.git, listing)
        self._commit = change.base
        return after, self._tree


def _overall_if_it_matters(session: Session, trees: _Trees, commit: LoggedCommit) -> Overall | None:
    session.progress(commit.id)
    try:
        return _judged(session, trees, commit)
    except MissingExtra:
        raise  # the fault is not the commit's
    except ArchlineError as error:  # such as a broken baseline, or an object that the clone lacks
        return _unscored(error)


def _judged(session: Session, trees: _Trees, commit: LoggedCommit) -> Overall | None:
    git = trees.git
    change = change_between(git, commit.parent or git.empty_tree, commit.id)
    tree, tree_before = trees.around(commit.id, change)
    try:
        project = session.open_project(tree)
    except ConfigError as error:
        if _touches_code(change) or not change.paths.isdisjoint((OWN_FILE, SHARED_FILE)):
            return _unscored(error)
        return None
    if not _matters(git, project, through_links(change, project, tree), tree_before):
        return None
    report = with_held_debt(session, session.judge(project, select_everything(project)))
    return overall_of(report, debts_on(report, commit.date))


def _matters(git: Git, project: Project, change: Change, tree_before: GitTree) -> bool:
    """Whether the hook would have had anything to judge. With no rules, any source file counts."""
    if _touches_code(change) and not _has_rules(project):
        return True
    before = project_before(project, change, tree_before)
    if dropped_diagram_files(project, before, change) or touches_rules_by_path(before, change):
        return True
    return not select_affected(git, project, before, change).is_empty


def _has_rules(project: Project) -> bool:
    return bool(project.diagrams.watched_paths or project.matrices.paths or project.has_boundaries)


def _touches_code(change: Change) -> bool:
    return any(map(kind_by_name, change.paths))


def _unscored(error: ArchlineError) -> Overall:
    first_line, _, _ = str(error).partition("\n")
    return Overall(None, first_line)
