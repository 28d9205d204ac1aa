import click

from archline.canonical.document import Document
from archline.canonical.errors import ArchlineError
from archline.canonical.rev import rev_of
from archline.checker.project import Project
from archline.checker.syncing import Step, edge_steps, ref_steps
from archline.commands.storing import refusals
from archline.console import ExitCode, complain, progress, tell
from archline.hooks.moves import recent_moves
from archline.hooks.projects import working_project
from archline.hooks.store import Store
from archline.hooks.workspace import Workspace


@click.command("sync")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False))
@click.option("--prune", is_flag=True, help="Also remove the edges that no import backs.")
def command(file: str | None, prune: bool) -> ExitCode:
    """Bring a graph up to date with the code.

    Moves refs after a rename, and draws the imports that no rule forbids. With no FILE, does that
    for every diagram. A text diagram is never rewritten: its changes are listed instead.
    """
    names, statuses, any_steps = [file] if file else [], [ExitCode.PASSED], False
    # Refs come first, since they decide which node each import belongs to.
    for about_refs in (True, False):
        with progress(), working_project(names) as (workspace, project):
            paths = [workspace.path_of(file)] if file else project.diagram_files
            project.named.update(paths if file else ())
            moves = (
                recent_moves(workspace.git, project.tree) if about_refs and workspace.git else {}
            )
            for path in paths:
                data = project.read(path)
                if project.source(path).unreadable:
                    if about_refs:
                        complain(f"{path} cannot be read; `archline check` says why")
                    statuses.append(ExitCode.FINDINGS)
                    continue
                steps = (
                    ref_steps(project, path, moves)
                    if about_refs
                    else edge_steps(project, path, prune)
                )
                any_steps |= bool(steps)
                statuses.append(_apply(workspace, project, path, data, steps))
    if not paths:
        raise ArchlineError("there is no diagram to sync; `archline init` drafts one")
    if not any_steps and not any(statuses):
        tell("Nothing to change.")
    return max(statuses)


def _apply(
    workspace: Workspace, project: Project, path: str, data: bytes, steps: list[Step]
) -> ExitCode:
    if not steps:
        return ExitCode.PASSED
    writable = project.source(path).notation == "graph"

    def change(graph: Document) -> None:
        for step in steps:
            step.apply(graph)

    if writable:
        with refusals(path):
            Store(workspace.confined(path)).edit(change, rev_of(data))
    for step in steps:
        tell(f"{path}: {'' if writable else 'by hand, '}{step.words}")
    return ExitCode.PASSED if writable else ExitCode.FINDINGS
