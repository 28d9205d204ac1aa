"""The ways to run a check: on the working tree, on the index, and as pre-commit's hook."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from archline.app.changes import (
    PendingChange,
    change_in_index,
    merge_base_with,
    require_present,
)
from archline.app.session import Session
from archline.checker.config.policy import POLICIES
from archline.checker.engine.report import Report
from archline.checker.files.tree import Tree
from archline.checker.model.findings import Finding
from archline.checker.model.fixes import Redraw, Reformat
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection, select_named
from archline.hooks.affected import (
    project_before,
)
from archline.hooks.git.change import working_change
from archline.hooks.trees.listed import CommitTree
from archline.hooks.trees.staged import StashedTree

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


def check_working_tree(session: Session, request: CheckRequest) -> CheckResult:
    """Judge what is on disk: the files and folders that are named, or else everything."""
    from archline.hooks.trees.disk import working_tree  # no commit needs it

    workspace = session.workspace
    tree = working_tree(workspace)
    require_present(workspace, request.names, tree)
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
    gate_base = merge_base_with(git, request.since)
    change = working_change(git, gate_base)
    before = project_before(project, change, CommitTree(git, change.base))
    pending = PendingChange(
        session, project, before, change, selection, since=request.since, gate_base=gate_base
    )
    return _judge_on_disk(session, request, project, selection, pending.context, scope)


def check_staged(session: Session, request: CheckRequest) -> CheckResult:
    """Judge what the staged change affects, as the index has it. Names narrow that down."""
    pending = change_in_index(session, request.names, request.matrix, request.since)
    return judge_change(session, request, pending)


def judge_change(session: Session, request: CheckRequest, pending: PendingChange) -> CheckResult:
    """Judge a commit, and fix it if asked to, or a push. A pass is remembered."""
    project = pending.project
    tree = project.tree
    if isinstance(tree, StashedTree):
        result = _judge_on_disk(session, request, project, pending.to_report, pending.context, None)
    else:
        report = _judge(session, request, project, pending.to_report, pending.context, None)
        result = CheckResult(report)
        if request.fix and pending.staged is not None:
            git = session.workspace.require_git("--staged")
            disk = StashedTree(session.workspace, git, pending.staged.intent_to_add)
            result = _fix(session, report, disk, index=tree)
    was_changed = result.rewritten or result.redrawn
    if pending.last_pass is not None and not (was_changed or request.tool_runs):
        pending.last_pass.remember(result.report)
        session.cache.save()
    return result


def findings_of_file(session: Session, path: str) -> Sequence[Finding]:
    """The findings of one diagram file on disk."""
    with session.working_project(named=[path]) as project:
        return session.judge(project, select_named(project, [path])).shown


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
