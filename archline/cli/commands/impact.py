import os
from collections.abc import Iterator
from typing import Any

import click

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.files.globs import covered
from archline.checker.model.diagram import Diagram
from archline.checker.project.checked_diagram import Case
from archline.checker.views.impact import companions, dependents, owners_of, redrawn_nodes
from archline.cli.console import ExitCode, complain
from archline.cli.viewing import format_option, present, whole_report
from archline.hooks.affected import project_before
from archline.hooks.git.change import working_change
from archline.hooks.git.commit_log import recent_commits
from archline.hooks.trees.listed import CommitTree
from archline.hooks.workspace import Workspace


@click.command("impact")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--node", "nodes", multiple=True, metavar="ID", help="Start from this node.")
@format_option
def command(paths: tuple[str, ...], nodes: tuple[str, ...], format: str) -> ExitCode:
    """Show what depends on a change, and what tends to change with it.

    With no PATH and no --node, the change is whatever is not committed yet.
    """
    workspace, report = Workspace.around(), whole_report()
    unread = [source.path for source in report.sources if source.is_unreadable]
    for file in unread:
        complain(f"{file} cannot be read, and is left out; `archline check` says why")
    if not (report.cases or unread):
        raise ArchlineError("there is no diagram; `archline init` drafts one")
    known = [name for case in report.cases for name in case.graph.ids]
    for name in set(nodes).difference(known):
        raise ArchlineError(f"there is no node {quote(name)}; {did_you_mean(name, known[:5000])}")
    touched = (
        _named(workspace, report.cases, paths, nodes)
        if paths or nodes
        else _uncommitted(workspace, report.cases)
    )
    commits = recent_commits(workspace.git) if workspace.git and any(touched) else []
    impacts = [
        {
            "name": case.diagram.name,
            "touched": [case.graph.ids[node] for node in sorted(start)],
            "dependents": dependents(case, start),
            "changesWith": companions(case, start, commits),
        }
        for case, start in zip(report.cases, touched, strict=True)
        if start
    ]
    lines = [line for impact in impacts for line in _describe(impact)]
    present(format, {"diagrams": impacts}, lines or ["The change touches no node."])
    return ExitCode.FINDINGS if unread else ExitCode.PASSED


def _named(
    workspace: Workspace, cases: list[Case], names: tuple[str, ...], ids: tuple[str, ...]
) -> list[set[int]]:
    paths = [workspace.path_of(name) for name in names]
    for name, path in zip(names, paths, strict=True):
        if not (os.path.lexists(name) or any(owners_of(case, [path]) for case in cases)):
            raise ArchlineError(f"{name}: no such file or folder")
    return [
        {case.graph.index[id_] for id_ in ids if id_ in case.graph.index}.union(
            owners_of(case, {f for p in paths for f in (p, *covered(p, case.tree.paths))}).values()
        )
        for case in cases
    ]


def _uncommitted(workspace: Workspace, cases: list[Case]) -> list[set[int]]:
    git = workspace.require_git("`impact` with no PATH")
    change, touched = working_change(git), []
    before = (
        project_before(cases[0].project, change, CommitTree(git, change.base)) if cases else None
    )
    for case in cases:
        touched.append(set(owners_of(case, change.paths).values()))
        if before and isinstance(old := before.find_diagram(case.diagram.name), Diagram):
            touched[-1] |= redrawn_nodes(old, case.diagram)
    return touched


def _describe(impact: dict[str, Any]) -> Iterator[str]:
    yield f"{impact['name']}: touches {', '.join(impact['touched'])}"
    for dependent in impact["dependents"]:
        yield f"  depends on it  {' -> '.join(dependent['chain'])}"
    if not impact["dependents"]:
        yield "  nothing else depends on it"
    for other in impact["changesWith"]:
        share = f"{other['coupling']:.0%}, {other['sharedCommits']} commits"
        yield f"  changes with   {other['id']} and {other['with']} ({share}), with no edge"
