"""The ways to run a check: on the working tree, on the index, and as pre-commit's hook."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import read_file
from archline.canonical.graph.document import SUFFIX
from archline.checker.config.model import load_config
from archline.checker.engine.report import Report
from archline.checker.files.cache import Cache
from archline.checker.files.globs import any_covers
from archline.checker.files.tree import Tree
from archline.checker.languages.registry import language_of
from archline.checker.model.findings import Finding
from archline.checker.project import selection as scopes
from archline.checker.project.project import Project
from archline.checker.project.selection import Scope
from archline.hooks.affected import affected, in_view_of, project_before, through_links
from archline.hooks.cache import DiskCache
from archline.hooks.git.change import Change, change_between, staged_change, working_change
from archline.hooks.git.process import Git
from archline.hooks.trees.disk import StagedTree, StashedTree, working_tree
from archline.hooks.trees.listed import CommitTree, IndexBefore, IndexTree, ListedTree
from archline.hooks.workspace import Workspace, runnable_here


class Options(NamedTuple):
    fix: bool = False
    matrix: str | None = None  # a file name, as on the command line
    progress: Callable[[str], None] = lambda file: None
    use_cache: bool = True
    since: str | None = None
    policy: str | None = None


class Outcome(NamedTuple):
    report: Report
    rewritten: Sequence[str] = ()  # named from the current folder
    not_fixed: Sequence[tuple[str, str]] = ()  # path and reason


def check_working_tree(names: Sequence[str], options: Options) -> Outcome:
    run = _Run(Workspace.around(names), options)
    tree = working_tree(run.workspace)
    run.require_present(names, tree)
    files = [run.workspace.path_of(name) for name in names if not os.path.isdir(name)]
    folders = [run.workspace.path_of(name) for name in names if os.path.isdir(name)]

    def choose(project: Project) -> Scope:
        scope = scopes.named(project, files, folders if names else [""])
        if options.since is None:
            return scope
        git = run.workspace.require_git("--since")
        change = working_change(git, run.base(git))
        before = project_before(project, change, CommitTree(git, change.base))
        return in_view_of(scope, project, before, change)

    return run.on_disk(tree, choose)


def check_staged(names: Sequence[str], options: Options) -> Outcome:
    run = _Run(Workspace.around(names), options)
    git = run.workspace.require_git("--staged")
    change = staged_change(git)
    tree = StagedTree(run.workspace, git, change.promised)
    project = run.project(tree)
    scope = _scope_of(git, run.whole_change(git, change), project, tree.index)
    run.require_present([*names, *filter(None, [options.matrix])], tree, change.deleted)
    if names:
        scope = _within(scope, [run.workspace.path_of(name) for name in names])
    report = run.judge(project, scope, run.stale_saves(project, scope, change))
    return run.fixed(report, StashedTree(run.workspace, git, change.promised), staged=project.tree)


def run_hook(names: Sequence[str], options: Options) -> Outcome:
    run = _Run(Workspace.around(), options)
    git = run.workspace.require_git("the hook")
    if pushed := _pushed_change(git):
        # The working tree may hold another branch, so the files passed say nothing.
        commit, change = pushed
        if options.since is not None:
            # HEAD is some other commit here, and means "what is being pushed" to the user.
            base = change.base if options.since == "HEAD" else run.base(git, commit)
            change, run.gate_base = change_between(git, base, commit), base
        listing = CommitTree(git, commit)
        project = run.project(listing)
        return Outcome(run.judge(project, _scope_of(git, change, project, listing)))
    change, passed = staged_change(git), [run.workspace.path_of(name) for name in names]
    whole = run.whole_change(git, change)
    tree = StashedTree(run.workspace, git, change.promised, change.paths.union(passed))
    return run.on_disk(tree, lambda p: _scope_of(git, whole, p, tree.index, passed), change)


def _scope_of(
    git: Git, change: Change, project: Project, listing: ListedTree, passed: Sequence[str] = ()
) -> Scope:
    change = through_links(change, project, listing)
    base: Tree = CommitTree(git, change.base)
    if isinstance(listing, IndexTree):  # listing a second tree would double a large commit's time
        base = IndexBefore(git, listing, change.old_entries, change.added)
    return affected(project, change, base, passed)


def _pushed_change(git: Git) -> tuple[str, Change] | None:
    # When a push includes the first commit, pre-commit names only the branch.
    name = os.environ.get("PRE_COMMIT_TO_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH")
    if not name:
        return None
    commit, start = _commit(git, name), os.environ.get("PRE_COMMIT_FROM_REF")
    base = git.empty_tree
    if start:
        start = _commit(git, start)
        base = git.answer("merge-base", start, commit) or start
    return commit, change_between(git, base, commit)


def _commit(git: Git, name: str) -> str:
    commit = git.commit_id(name)
    if commit is None:
        raise ArchlineError(f"pre-commit named the commit {name}, which git does not have")
    return commit


def _within(scope: Scope, paths: list[str]) -> Scope:
    files, bound, matrices = (
        [file for file in group if any_covers(paths, file)]
        for group in (scope.files, scope.bound, scope.matrices)
    )
    if any(map(language_of, paths)):  # a source file is judged through its diagrams
        bound = [*scope.files, *scope.bound]
    return scope._replace(files=files, bound=bound, matrices=matrices)


class _Run:
    def __init__(self, workspace: Workspace, options: Options) -> None:
        self.workspace = workspace
        self.options = options
        self.cache = DiskCache(workspace) if options.use_cache else Cache()
        self.gate_base = ""

    def base(self, git: Git, tip: str = "HEAD") -> str:
        """The commit that `--since` compares with."""
        from archline.hooks.git.since import merge_base

        self.gate_base = merge_base(git, self.options.since or tip, tip)
        return self.gate_base

    def whole_change(self, git: Git, staged: Change) -> Change:
        """With `--since`, what the branch has committed counts along with what is staged."""
        return staged if self.options.since is None else staged_change(git, self.base(git))

    def require_present(self, names: Sequence[str], tree: Tree, gone: Collection[str] = ()) -> None:
        for name in names:
            path = self.workspace.path_of(name)
            if not (os.path.lexists(name) or tree.has(path) or path in gone):
                raise ArchlineError(f"{name}: no such file or folder")

    def project(self, tree: Tree) -> Project:
        name = self.options.matrix
        if name is None:
            return Project(tree, load_config(tree), cache=self.cache)
        path = self.workspace.path_of(name)
        try:
            data = tree.read(path) if tree.has(path) else read_file(name)
        except FileNotFoundError:
            data = None
        return Project(tree, load_config(tree), (path, data), cache=self.cache)

    def stale_saves(self, project: Project, scope: Scope, change: Change) -> list[Finding]:
        old_paths = {new: old for old, new in change.renames.items()}
        modified = {
            path: old_paths.get(path, path)
            for path in scope.files
            if path.lower().endswith(SUFFIX) and (path in change.edited or path in old_paths)
        }
        if not (modified and self.workspace.git):
            return []
        from archline.hooks.stale.saves import stale_findings

        return list(stale_findings(self.workspace, self.workspace.git, project, modified))

    def judge(self, project: Project, scope: Scope, stale: Iterable[Finding] = ()) -> Report:
        if scope.is_empty and not self.gate_base:
            self.cache.save()
            return Report(project.read)
        from archline.checker.engine.run import judge  # most commits affect no diagram

        scope = scope._replace(policy=self.options.policy)
        report = judge(project, scope, self.options.progress, stale)
        if "RULES_LOOSENED" in report.counts_by_code() and self._merges_in_what_was_judged():
            report.findings = [f for f in report.findings if f.code != "RULES_LOOSENED"]
        if self.gate_base:
            from archline.checker.debt.gate import apply_gate

            apply_gate(report, project, scope, self.gate_base)
        self.cache.save()
        report.findings = [runnable_here(self.workspace, found) for found in report.findings]
        return report

    def _merges_in_what_was_judged(self) -> bool:
        """A merge brings along another branch's loosening, which that branch answered for."""
        git = self.workspace.git
        return git is not None and self.options.since in (None, "HEAD") and git.is_merging()

    def on_disk(
        self, tree: Tree, choose: Callable[[Project], Scope], staged: Change | None = None
    ) -> Outcome:
        project = self.project(tree)
        scope = choose(project)
        stale = self.stale_saves(project, scope, staged) if staged else []
        outcome = self.fixed(self.judge(project, scope, stale), tree)
        if not outcome.rewritten:
            return outcome
        # Findings must stand at the lines that the files have now.
        return outcome._replace(report=self.judge(self.project(tree), scope, stale))

    def fixed(self, report: Report, disk: Tree, staged: Tree | None = None) -> Outcome:
        if not self.options.fix:
            return Outcome(report)
        from archline.app.fmt import open_graph, rewrite

        rewritten, not_fixed = [], []
        for path in (f.place.file for f in report.findings if f.code == "NOT_CANONICAL"):
            name = self.workspace.name_of(path)
            try:
                if staged and _has_unstaged_edits(path, disk, staged):
                    not_fixed.append((name, "it has unstaged edits"))
                    continue
                rewrite(self.workspace, disk, path, *open_graph(disk, path))
                # For a link, it is the target that has changed and needs staging.
                target = self.workspace.path_of(self.workspace.confined(path))
                rewritten.append(self.workspace.name_of(target))
            except OSError as error:
                not_fixed.append((name, error.strerror or str(error)))
            except ArchlineError as error:
                not_fixed.append((name, str(error)))
        return Outcome(report, rewritten, not_fixed)


def _has_unstaged_edits(path: str, disk: Tree, staged: Tree) -> bool:
    """An earlier `--fix` that was not staged yet is no edit."""
    from archline.canonical.format.reader import GraphFile

    on_disk, in_index = (tree.read(path).replace(b"\r\n", b"\n") for tree in (disk, staged))
    return on_disk != in_index and on_disk != GraphFile(staged.read(path)).formatted()
