"""The ways to run a check: on the working tree, on the index, and as pre-commit's hook."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.graph.document import is_graph_name
from archline.checker.config.policy import POLICIES
from archline.checker.debt import BASELINE_FILE
from archline.checker.engine.report import Report
from archline.checker.files.tree import Tree
from archline.checker.languages.registry import language_of
from archline.checker.model.findings import Finding
from archline.checker.model.fixes import Redraw, Reformat
from archline.checker.project.change_context import ChangeContext, StaleFile
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection, narrowed, select_named
from archline.hooks import precommit
from archline.hooks.affected import (
    dropped_diagram_files,
    project_before,
    select_affected,
    through_links,
    touches_rules_by_path,
)
from archline.hooks.git.change import Change, change_between, staged_change, working_change
from archline.hooks.git.process import Git
from archline.hooks.trees.disk import StagedTree, StashedTree, working_tree
from archline.hooks.trees.listed import CommitTree, IndexBefore, IndexTree
from archline.hooks.workspace import Workspace

if TYPE_CHECKING:
    from archline.app.fix import NotFixed
    from archline.checker.outside.runs import ToolRun

POLICY_NAMES = tuple(POLICIES)


class CheckRequest(NamedTuple):
    names: Sequence[str] = ()  # files and folders, as the user typed them
    fix: bool = False  # whether to rewrite graph files in canonical form, and redraw their pictures
    matrix: str | None = None  # the name of a matrix to use for every diagram
    since: str | None = None  # only what is new since the merge base with this ref can fail
    policy: str | None = None  # one of POLICY_NAMES, in place of the config's
    tool_runs: Sequence["ToolRun"] = ()  # other tools' findings, which join archline's own


class CheckResult(NamedTuple):
    report: Report
    rewritten: Sequence[str] = ()  # the names of the files that `fix` has changed
    not_fixed: Sequence["NotFixed"] = ()
    redrawn: Sequence[str] = ()  # the names of the pictures that `fix` has written
    not_redrawn: Sequence["NotFixed"] = ()


class _Comparison:
    """A project beside itself before a change. `gate_base` is set if only what is new can fail."""

    def __init__(
        self, project: Project, before: Project, change: Change, gate_base: str | None
    ) -> None:
        self.project = project
        self.before = before
        self.change = change
        self.gate_base = gate_base


def check_working_tree(session: Session, request: CheckRequest) -> CheckResult:
    """Judge what is on disk: the files and folders that are named, or else everything."""
    workspace = session.workspace
    tree = working_tree(workspace)
    _require_present(workspace, request.names, tree)
    files: list[str] = []
    folders: list[str] = []
    for name in request.names:
        path = workspace.path_of(name)
        is_folder_off_disk = not session.surroundings.exists(name) and not tree.has(path)
        if is_folder_off_disk or session.surroundings.is_folder(name):
            folders.append(path)
        else:
            files.append(path)
    if not request.names:
        folders.append("")

    project = session.open_project(tree, named=files, matrix=request.matrix)
    selection = select_named(project, files, folders)
    scope = [*files, *folders]
    if request.since is None:
        return _judge_on_disk(session, request, project, selection, None, scope)
    git = workspace.require_git("--since")
    gate_base = _merge_base(git, request.since)
    change = working_change(git, gate_base)
    before = project_before(project, change, CommitTree(git, change.base))
    context = _context(git, request, _Comparison(project, before, change, gate_base))
    return _judge_on_disk(session, request, project, selection, context, scope)


def check_staged(session: Session, request: CheckRequest) -> CheckResult:
    """Judge what the staged change affects, as the index has it. Names narrow that down."""
    workspace = session.workspace
    git = workspace.require_git("--staged")
    staged = staged_change(git)
    tree = StagedTree(workspace, git, staged.intent_to_add)
    project = session.open_project(tree, matrix=request.matrix)
    comparison = _compare_staged(git, project, tree.index, staged, request.since)
    selection = select_affected(git, project, comparison.before, comparison.change)

    _require_present(workspace, request.names, tree, deleted=staged.deleted)
    if request.matrix:
        _require_present(workspace, [request.matrix], tree, deleted=staged.deleted)
    if request.names:
        selection = narrowed(selection, [workspace.path_of(name) for name in request.names])

    stale_files = _stale_files(workspace, git, project, selection, staged)
    context = _context(git, request, comparison, stale_files)
    report = _judge(session, request, project, selection, context, scope=None)
    if not request.fix:
        return CheckResult(report)
    return _fix(session, report, StashedTree(workspace, git, staged.intent_to_add), index=tree)


def run_hook(session: Session, request: CheckRequest) -> CheckResult:
    """Judge the commit or the push that pre-commit is about to let through."""
    git = session.workspace.require_git("the hook")
    if precommit.is_push(session.surroundings.environment):
        return _check_push(session, request, git)
    return _check_commit(session, request, git)


def findings_of_file(session: Session, path: str) -> Sequence[Finding]:
    """The findings of one diagram file on disk."""
    with session.working_project(named=[path]) as project:
        return session.judge(project, select_named(project, [path])).shown


def _check_commit(session: Session, request: CheckRequest, git: Git) -> CheckResult:
    """Judge the files that pre-commit passes, and whatever else the staged change affects."""
    workspace = session.workspace
    staged = staged_change(git)
    passed = [workspace.path_of(name) for name in request.names]
    tree = StashedTree(workspace, git, staged.intent_to_add, staged.paths.union(passed))
    project = session.open_project(tree, matrix=request.matrix)
    comparison = _compare_staged(git, project, tree.index, staged, request.since)
    selection = select_affected(git, project, comparison.before, comparison.change, passed)
    stale_files = _stale_files(workspace, git, project, selection, staged)
    context = _context(git, request, comparison, stale_files, passed)
    return _judge_on_disk(session, request, project, selection, context, scope=None)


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
    tree = CommitTree(git, commit)
    project = session.open_project(tree, matrix=request.matrix)
    change = through_links(change_between(git, base, commit), project, tree)
    before = project_before(project, change, CommitTree(git, base))
    selection = select_affected(git, project, before, change)
    context = _context(git, request, _Comparison(project, before, change, gate_base))
    return CheckResult(_judge(session, request, project, selection, context, scope=None))


def _require_present(
    workspace: Workspace, names: Sequence[str], tree: Tree, deleted: Collection[str] = ()
) -> None:
    for name in names:
        path = workspace.path_of(name)
        if workspace.surroundings.exists(name) or tree.has(path) or path in deleted:
            continue
        if not workspace.is_off_disk(path):
            raise ArchlineError(f"{name}: no such file or folder")


def _merge_base(git: Git, since: str, tip: str = "HEAD") -> str:
    """The commit that `--since` compares with."""
    from archline.hooks.git.since import merge_base  # the plain hook has no `--since`

    return merge_base(git, since or tip, tip)


def _compare_staged(
    git: Git, project: Project, index: IndexTree, staged: Change, since: str | None
) -> _Comparison:
    """The index against HEAD. With `since`, the branch's commits count as part of the change."""
    change = staged
    gate_base = None
    if since is not None:
        gate_base = _merge_base(git, since)
        change = staged_change(git, gate_base)
    change = through_links(change, project, index)
    # Listing the base commit as a second tree would double a large repository's time.
    tree_before = IndexBefore(git, index, change.old_entries, change.added)
    return _Comparison(project, project_before(project, change, tree_before), change, gate_base)


def _context(
    git: Git,
    request: CheckRequest,
    comparison: _Comparison,
    stale_files: Sequence[StaleFile] = (),
    passed: Collection[str] = (),
) -> ChangeContext:
    """What the rules need to know about the change."""

    def is_merge() -> bool:
        # Against any other base, the merged branch's own commits are part of what is judged.
        return request.since in (None, "HEAD") and git.is_merging()

    def read_merged(path: str) -> bytes:
        commit, *others = git.merged_commits()
        if others:
            raise FileNotFoundError(path)  # any of the branches may have made it what it is
        return git.blob(f"{commit}:{path}", path)

    change = comparison.change
    asked_about = set(passed) - change.paths
    if asked_about and git.is_merging():
        asked_about = set()  # pre-commit then passes each file that was in conflict
    return ChangeContext(
        comparison.before,
        renames=change.renames,
        dropped=dropped_diagram_files(comparison.project, comparison.before, change),
        touches_baseline=BASELINE_FILE in change.paths,
        stale_files=stale_files,
        is_merge=is_merge,
        gate_base=comparison.gate_base,
        asked_about=asked_about,
        read_merged=read_merged,
        touched=change.paths,
        touches_rules_by_path=touches_rules_by_path(comparison.before, change),
        may_loosen=bool(change.added or change.deleted) or not all(map(language_of, change.edited)),
    )


def _stale_files(
    workspace: Workspace, git: Git, project: Project, selection: Selection, staged: Change
) -> list[StaleFile]:
    """The staged graphs that undo newer work."""
    old_paths: dict[str, str] = {}
    for path in selection.files:
        is_modified = path in staged.edited or staged.renames.is_new_path(path)
        if is_modified and is_graph_name(path):
            old_paths[path] = staged.renames.old_path(path)
    if not old_paths:
        return []
    from archline.hooks.stale.saves import find_stale_files  # most commits change no graph

    return list(find_stale_files(workspace, git, project, old_paths))


def _judge_on_disk(
    session: Session,
    request: CheckRequest,
    project: Project,
    selection: Selection,
    context: ChangeContext | None,
    scope: Collection[str] | None,
) -> CheckResult:
    """Judge, and fix if asked to, a project whose contents come from the disk."""
    report = _judge(session, request, project, selection, context, scope)
    if not request.fix:
        return CheckResult(report)
    result = _fix(session, report, project.tree)
    if not (result.rewritten or result.redrawn):
        return result
    # Findings must stand at the lines that the files have now.
    tree = project.tree
    if result.redrawn:
        from archline.app.fix import with_pictures

        tree = with_pictures(session, tree, report, result.redrawn)
    project = session.open_project(tree, named=project.diagrams.named, matrix=request.matrix)
    return result._replace(report=_judge(session, request, project, selection, context, scope))


def _judge(
    session: Session,
    request: CheckRequest,
    project: Project,
    selection: Selection,
    context: ChangeContext | None,
    scope: Collection[str] | None,
) -> Report:
    """The report, with commands that work from the user's own folder.

    Other tools' findings count in the files and folders of `scope`, or else in those of the commit.
    """
    report = session.judge(project, selection, context, policy=request.policy)
    if request.tool_runs:
        from archline.app.outside.joining import with_tool_runs  # the plain hook has none

        report = report._replace(project=project, change=report.change or context)
        report = with_tool_runs(session, report, request.tool_runs, scope)
    if not report.findings:
        return report
    name_in_hint = session.workspace.name_in_hint
    if name_in_hint("") == ".":
        return report
    return report.with_names_in_commands(name_in_hint)


def _fix(session: Session, report: Report, disk: Tree, index: Tree | None = None) -> CheckResult:
    edits = [finding.fix.edit for finding in report.shown]
    paths = [edit.path for edit in edits if isinstance(edit, Reformat)]
    pictures = [edit for edit in edits if isinstance(edit, Redraw)]
    if not (paths or pictures):
        return CheckResult(report)
    from archline.app.fix import fix_graphs, fix_pictures  # most commits have nothing to fix

    rewritten, not_fixed = fix_graphs(session, paths, disk, index)
    redrawn, not_redrawn = fix_pictures(session, pictures, index or disk)
    return CheckResult(report, rewritten, not_fixed, redrawn, not_redrawn)
