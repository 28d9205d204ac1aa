"""The ways to run a check: on the working tree, on the index, and as pre-commit's hook."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import shell_word
from archline.canonical.graph.document import SUFFIX
from archline.checker.config.policy import POLICIES
from archline.checker.engine.report import Report
from archline.checker.files.globs import any_covers
from archline.checker.files.tree import Tree
from archline.checker.languages.registry import language_of
from archline.checker.model.findings import Finding
from archline.checker.project import selection
from archline.checker.project.project import Project
from archline.checker.project.selection import Scope
from archline.hooks import precommit
from archline.hooks.affected import affected, in_view_of, project_before, through_links
from archline.hooks.git.change import Change, change_between, staged_change, working_change
from archline.hooks.git.process import Git
from archline.hooks.trees.disk import StagedTree, StashedTree, working_tree
from archline.hooks.trees.listed import CommitTree, IndexBefore, IndexTree, ListedTree
from archline.hooks.workspace import Workspace

if TYPE_CHECKING:
    from archline.app.fix import NotFixed

POLICY_NAMES = tuple(POLICIES)

_BEFORE_COMMAND = "run `"  # how a finding's help brings in a command


class CheckRequest(NamedTuple):
    names: Sequence[str] = ()  # files and folders, as the user typed them
    fix: bool = False  # whether to rewrite the graph files that are not canonical
    matrix: str | None = None  # the name of a matrix to use for every diagram
    since: str | None = None  # only what is new since the merge base with this ref can fail
    policy: str | None = None  # one of POLICY_NAMES, in place of the config's


class CheckResult(NamedTuple):
    report: Report
    rewritten: Sequence[str] = ()  # the names of the files that `fix` has changed
    not_fixed: Sequence["NotFixed"] = ()


def check_working_tree(session: Session, request: CheckRequest) -> CheckResult:
    """Judge what is on disk: the files and folders that are named, or else everything."""
    workspace = session.workspace
    tree = working_tree(workspace)
    _require_present(workspace, request.names, tree)
    files: list[str] = []
    folders: list[str] = []
    for name in request.names:
        if session.surroundings.is_folder(name):
            folders.append(workspace.path_of(name))
        else:
            files.append(workspace.path_of(name))
    if not request.names:
        folders.append("")

    project = session.open_project(tree, named=files, matrix=request.matrix)
    scope = selection.named(project, files, folders)
    gate_base = None
    if request.since is not None:
        git = workspace.require_git("--since")
        gate_base = _merge_base(git, request.since)
        change = working_change(git, gate_base)
        before = project_before(project, change, CommitTree(git, change.base))
        scope = in_view_of(scope, project, before, change)
    return _judge_on_disk(session, request, project, scope, gate_base)


def check_staged(session: Session, request: CheckRequest) -> CheckResult:
    """Judge what the staged change affects, as the index has it. Names narrow that down."""
    workspace = session.workspace
    git = workspace.require_git("--staged")
    staged = staged_change(git)
    tree = StagedTree(workspace, git, staged.promised)
    project = session.open_project(tree, matrix=request.matrix)
    change, gate_base = _change_to_judge(git, staged, request.since)
    scope = _affected_scope(git, change, project, tree.index)

    _require_present(workspace, request.names, tree, deleted=staged.deleted)
    if request.matrix:
        _require_present(workspace, [request.matrix], tree, deleted=staged.deleted)
    if request.names:
        scope = _narrowed(scope, [workspace.path_of(name) for name in request.names])

    stale_saves = _stale_saves(workspace, git, project, scope, staged)
    report = _judge(session, request, project, scope, gate_base, stale_saves)
    if not request.fix:
        return CheckResult(report)
    return _fix(session, report, StashedTree(workspace, git, staged.promised), index=tree)


def run_hook(session: Session, request: CheckRequest) -> CheckResult:
    """Judge the commit or the push that pre-commit is about to let through."""
    git = session.workspace.require_git("the hook")
    if precommit.is_push(session.surroundings.environment):
        return _check_push(session, request, git)
    return _check_commit(session, request, git)


def findings_of_file(session: Session, path: str) -> Sequence[Finding]:
    """The findings of one diagram file on disk."""
    with session.working_project(named=[path]) as project:
        return session.judge(project, selection.named(project, [path], [])).findings


def _check_commit(session: Session, request: CheckRequest, git: Git) -> CheckResult:
    """Judge the files that pre-commit passes, and whatever else the staged change affects."""
    workspace = session.workspace
    staged = staged_change(git)
    passed = [workspace.path_of(name) for name in request.names]
    change, gate_base = _change_to_judge(git, staged, request.since)
    tree = StashedTree(workspace, git, staged.promised, staged.paths.union(passed))
    project = session.open_project(tree, matrix=request.matrix)
    scope = _affected_scope(git, change, project, tree.index, passed)
    stale_saves = _stale_saves(workspace, git, project, scope, staged)
    return _judge_on_disk(session, request, project, scope, gate_base, stale_saves)


def _check_push(session: Session, request: CheckRequest, git: Git) -> CheckResult:
    """Judge the pushed commit. The disk may hold another branch, so the names say nothing."""
    environment = session.surroundings.environment
    commit = precommit.pushed_commit(git, environment)
    base = precommit.push_base(git, environment, commit)
    gate_base = None
    if request.since is not None:
        # To the user, `--since HEAD` means "what is being pushed". HEAD itself may be anywhere.
        if request.since != "HEAD":
            base = _merge_base(git, request.since, commit)
        gate_base = base
    change = change_between(git, base, commit)
    tree = CommitTree(git, commit)
    project = session.open_project(tree, matrix=request.matrix)
    scope = _affected_scope(git, change, project, tree)
    return CheckResult(_judge(session, request, project, scope, gate_base))


def _require_present(
    workspace: Workspace, names: Sequence[str], tree: Tree, deleted: Collection[str] = ()
) -> None:
    for name in names:
        path = workspace.path_of(name)
        if not (workspace.surroundings.exists(name) or tree.has(path) or path in deleted):
            raise ArchlineError(f"{name}: no such file or folder")


def _merge_base(git: Git, since: str, tip: str = "HEAD") -> str:
    """The commit that `--since` compares with."""
    from archline.hooks.git.since import merge_base  # the plain hook has no `--since`

    return merge_base(git, since or tip, tip)


def _change_to_judge(git: Git, staged: Change, since: str | None) -> tuple[Change, str | None]:
    """The change and the gate's base. With `since`, the branch's commits count as well."""
    if since is None:
        return staged, None
    gate_base = _merge_base(git, since)
    return staged_change(git, gate_base), gate_base


def _affected_scope(
    git: Git, change: Change, project: Project, listing: ListedTree, passed: Sequence[str] = ()
) -> Scope:
    change = through_links(change, project, listing)
    tree_before: Tree
    if isinstance(listing, IndexTree):  # listing a second tree would double a large commit's time
        tree_before = IndexBefore(git, listing, change.old_entries, change.added)
    else:
        tree_before = CommitTree(git, change.base)
    return affected(project, change, tree_before, passed)


def _narrowed(scope: Scope, paths: list[str]) -> Scope:
    """The part of `scope` that lies under `paths`."""

    def under_paths(files: Sequence[str]) -> list[str]:
        return [file for file in files if any_covers(paths, file)]

    if any(language_of(path) for path in paths):  # a source file is judged through its diagrams
        bound = [*scope.files, *scope.bound]
    else:
        bound = under_paths(scope.bound)
    return scope._replace(
        files=under_paths(scope.files), bound=bound, matrices=under_paths(scope.matrices)
    )


def _stale_saves(
    workspace: Workspace, git: Git, project: Project, scope: Scope, staged: Change
) -> list[Finding]:
    """The findings for staged graphs that undo newer work."""
    old_paths: dict[str, str] = {}
    for path in scope.files:
        is_modified = path in staged.edited or staged.renames.is_new_path(path)
        if is_modified and path.lower().endswith(SUFFIX):
            old_paths[path] = staged.renames.old_path(path)
    if not old_paths:
        return []
    from archline.hooks.stale.saves import stale_findings  # most commits change no graph

    return list(stale_findings(workspace, git, project, old_paths))


def _judge_on_disk(
    session: Session,
    request: CheckRequest,
    project: Project,
    scope: Scope,
    gate_base: str | None,
    stale_saves: Sequence[Finding] = (),
) -> CheckResult:
    """Judge, and fix if asked to, a project whose contents come from the disk."""
    report = _judge(session, request, project, scope, gate_base, stale_saves)
    if not request.fix:
        return CheckResult(report)
    result = _fix(session, report, project.tree)
    if not result.rewritten:
        return result
    # Findings must stand at the lines that the files have now.
    project = session.open_project(project.tree, matrix=request.matrix)
    report = _judge(session, request, project, scope, gate_base, stale_saves)
    return CheckResult(report, result.rewritten, result.not_fixed)


def _judge(
    session: Session,
    request: CheckRequest,
    project: Project,
    scope: Scope,
    gate_base: str | None,
    stale_saves: Sequence[Finding] = (),
) -> Report:
    report = session.judge(
        project,
        scope,
        policy=request.policy,
        stale_saves=stale_saves,
        gate_base=gate_base,
        merge_may_loosen=request.since in (None, "HEAD"),
    )
    report.findings = [_runnable_here(session.workspace, finding) for finding in report.findings]
    return report


def _runnable_here(workspace: Workspace, finding: Finding) -> Finding:
    """The finding, with a `cd` before its command if the user does not stand at the root."""
    if _BEFORE_COMMAND not in finding.help or workspace.surroundings.folder == workspace.root:
        return finding
    go_to_root = f"cd {shell_word(workspace.name_of(''))} && "
    help = finding.help.replace(_BEFORE_COMMAND, _BEFORE_COMMAND + go_to_root, 1)
    return finding._replace(help=help)


def _fix(session: Session, report: Report, disk: Tree, index: Tree | None = None) -> CheckResult:
    paths = [found.place.file for found in report.findings if found.code == "NOT_CANONICAL"]
    if not paths:
        return CheckResult(report)
    from archline.app.fix import fix_graphs  # most commits have nothing to fix

    fixes = fix_graphs(session, paths, disk, index)
    return CheckResult(report, fixes.rewritten, fixes.not_fixed)
