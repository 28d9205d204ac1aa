from collections.abc import Iterator

import click

from archline.app.debt.impact import DiagramImpact, ImpactRequest, impact
from archline.checker.views.impact import Companion
from archline.cli.console import ExitCode, complain, exit_code
from archline.cli.sessions import session_with_progress
from archline.cli.viewing import format_option, present


@click.command("impact")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--node", "nodes", multiple=True, metavar="ID", help="Start from this node.")
@format_option
def command(paths: tuple[str, ...], nodes: tuple[str, ...], format: str) -> ExitCode:
    """Show what depends on a change, and what tends to change with it.

    With no PATH and no --node, the change is whatever is not committed yet.
    """
    request = ImpactRequest(names=paths, node_ids=nodes)
    with session_with_progress() as session:
        result = impact(session, request, on_unreadable=_complain_of_unreadable)
    data = []
    lines: list[str] = []
    for diagram in result.diagrams:
        if format == "json":  # only it spells out every chain, which can take long
            data.append(_as_data(diagram))
        else:
            lines.extend(_as_lines(diagram))
    present(format, {"diagrams": data}, lines or ["The change touches no node."])
    return exit_code(failed=not result.is_complete)


def _complain_of_unreadable(path: str) -> None:
    complain(f"{path} cannot be read, and is left out; `archline check` says why")


def _as_data(diagram: DiagramImpact) -> dict[str, object]:
    return {
        "name": diagram.name,
        "touched": diagram.touched,
        "dependents": [{"id": each.id, "chain": list(each.chain())} for each in diagram.dependents],
        "changesWith": list(map(_companion_data, diagram.changes_with)),
    }


def _companion_data(companion: Companion) -> dict[str, object]:
    return {
        "id": companion.id,
        "with": companion.touched_id,
        "sharedCommits": companion.shared_commits,
        "coupling": companion.coupling,
    }


def _as_lines(diagram: DiagramImpact) -> Iterator[str]:
    yield f"{diagram.name}: touches {', '.join(diagram.touched)}"
    for dependent in diagram.dependents:
        yield f"  depends on it  {dependent.in_words()}"
    if not diagram.dependents:
        yield "  nothing else depends on it"
    for other in diagram.changes_with:
        share = f"{other.coupling:.0%}, {other.shared_commits} commits"
        yield f"  changes with   {other.id} and {other.touched_id} ({share}), with no edge"
