"""Adding findings from outside to a report."""

import os
from collections.abc import Collection, Iterator, Sequence

from archline.app.session import Session
from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.line_ends import to_lf
from archline.canonical.base.wording import some
from archline.checker.engine.report import Report
from archline.checker.files.tree import Tree
from archline.checker.languages.registry import language_of
from archline.checker.outside.intake import Intake
from archline.checker.outside.joining import Gated, joined
from archline.checker.outside.runs import ToolRun
from archline.checker.outside.scope import ChangedLines, Disk, Scope
from archline.checker.outside.sightings import Sighting
from archline.checker.project.selection import select_everything
from archline.hooks.git.patches import working_patches
from archline.hooks.trees.disk import working_tree
from archline.hooks.workspace import Workspace, is_within


def with_tool_runs(
    session: Session,
    report: Report,
    runs: Sequence[ToolRun],
    paths: Collection[str] | None = ("",),
    reviewed: Sequence[Sighting] = (),
) -> Report:
    """The report with the findings of the runs and of a reviewer, and the debt that is held.

    Those count in the files and folders at `paths`. With None they count in the files of the
    commit, which the tools must have seen as it has them.
    """
    project = report.project
    change = report.change
    assert project
    if paths is None:
        assert change
        scope = Scope({*change.touched, *change.asked_about})
    else:
        scope = Scope(set(paths))
    intake = Intake(project, disk_of(session.workspace), scope, runs)
    intake.sightings += reviewed
    if paths is None:
        _require_same_on_disk(session.workspace, project.tree, scope, intake)

    gated = None
    base = "HEAD"
    if report.gate is not None:
        assert change and report.policy
        gated = Gated(change, report.policy)
        base = report.gate.base
    lines = ChangedLines({})
    if runs or reviewed:
        lines = _changed_lines(session.workspace, base)
    past = session.past(project, select_everything(project, may_be_empty=True), change)
    more = joined(intake, past, scope, lines, gated)
    return report.with_findings(more.findings)._replace(held=more.held, tools=more.tools)


def with_held_debt(session: Session, report: Report) -> Report:
    """A report on any whole tree, with what its baseline holds for other tools. None is run."""
    if report.project is None:
        return report
    return with_tool_runs(session, report, runs=())


def disk_of(workspace: Workspace) -> Disk:
    def real_path(path: str) -> str | None:
        name = workspace.on_disk(path)
        if not os.path.exists(name):
            return None
        real = os.path.realpath(name)
        if not is_within(real, workspace.root):
            return path
        return workspace.path_of(real)

    return Disk(workspace.root, workspace.path_of(os.curdir), real_path)


def _changed_lines(workspace: Workspace, base: str) -> ChangedLines:
    git = workspace.git
    if git is None:
        return ChangedLines({})
    by_file: dict[str, set[int] | None] = {}
    for patch in working_patches(git, git.commit_id(base) or git.empty_tree):
        if patch.is_binary or patch.status == "added":
            by_file[patch.path] = None
        elif patch.lines:
            by_file[patch.path] = {line.number for line in patch.lines if line.sign == "+"}
    return ChangedLines(by_file)


def _require_same_on_disk(workspace: Workspace, tree: Tree, scope: Scope, intake: Intake) -> None:
    """Tools read the disk, so they say nothing about a file that the commit has otherwise."""
    with_results = {sighting.place.file for sighting in intake.sightings}
    paths = [path for path in scope.paths if language_of(path) or path in with_results]
    differing = sorted(_differing(tree, working_tree(workspace), filter(tree.has, paths)))
    if differing:
        intake.disbelieve(set(differing), f"it saw {some(differing)} on disk, not as in the commit")


def _differing(first: Tree, second: Tree, paths: Iterator[str]) -> Iterator[str]:
    for path in paths:
        try:
            if to_lf(first.read(path)) != to_lf(second.read(path)):
                yield path
        except (OSError, LimitExceeded):
            if not second.has(path):
                yield path
