import contextlib
from collections.abc import Iterator

import click

from archline.app.session import working_project
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import ChangedMeanwhile
from archline.canonical.base.wording import some
from archline.canonical.graph.document import Document
from archline.checker.engine.run import judge
from archline.checker.model.codes import UNCHECKED
from archline.checker.project.project import Project
from archline.checker.project.selection import Scope
from archline.checker.refactor.syncing import Step, edge_steps, ref_steps
from archline.cli.console import ExitCode, progress, tell
from archline.cli.storing import refusals
from archline.hooks.store import Store
from archline.hooks.trees.moves import recent_moves
from archline.hooks.workspace import Workspace


@click.command("sync")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False))
@click.option("--prune", is_flag=True, help="Also remove the edges that no import backs.")
def command(file: str | None, prune: bool) -> ExitCode:
    """Bring a graph up to date with the code.

    Moves refs after a rename, and draws the imports that no rule forbids. With no FILE, does that
    for every diagram. A text diagram is never rewritten: its changes are listed instead.
    """
    names = [file] if file else []
    # Refs come first, since they decide which node each import belongs to.
    with _diagrams(names) as (workspace, project, paths):
        moves = recent_moves(workspace.git, project.tree) if workspace.git else {}
        left = [_apply(workspace, project, p, ref_steps(project, p, moves)) for p in paths]
    with _diagrams(names) as (workspace, project, paths):
        left += [_apply(workspace, project, p, edge_steps(project, p, prune)) for p in paths]
    with _diagrams(names) as (_, project, paths):
        report = judge(project, Scope(paths))
    if not any(case.code for case in report.cases):
        tell("No diagram here has `reconcile` on, so only refs were looked at.")
    tell(f"`archline check` now has {report.tally()} for {some(paths, 3)}.")
    unread = report.counts_by_code().keys() & set(UNCHECKED)
    return ExitCode.FINDINGS if unread or any(left) else ExitCode.PASSED


@contextlib.contextmanager
def _diagrams(names: list[str]) -> Iterator[tuple[Workspace, Project, list[str]]]:
    with progress(), working_project(names) as (workspace, project):
        project.named.update(map(workspace.path_of, names))
        paths = [
            p for p in project.named or project.diagram_files if not project.source(p).is_empty
        ]
        if not paths:
            raise ArchlineError("there is no diagram to sync; `archline init` drafts one")
        yield workspace, project, paths


def _apply(workspace: Workspace, project: Project, path: str, steps: list[Step]) -> bool:
    """Whether the steps are left for the user to take."""
    source = project.source(path)

    def change(graph: Document) -> None:
        # The steps name records by position, so the graph must be the one that they came from.
        if graph != source.diagrams[0].document:
            raise ChangedMeanwhile(f"{path} changed while archline worked on it; run it again")
        for step in steps:
            step.apply(graph)

    writable = source.notation == "graph"
    if steps and writable:
        with refusals(path):
            Store(workspace.confined(path)).edit(change)
    for step in steps:
        tell(f"{path}: {'' if writable else 'by hand, '}{step.words}")
    return bool(steps) and not writable
