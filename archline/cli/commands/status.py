import click

from archline.app.debt.debt_report import Tell
from archline.app.debt.score_history import score_history
from archline.app.debt.status import badge, status
from archline.app.outside.tools import Sources
from archline.cli.console import show, tell
from archline.cli.outside import outside_options
from archline.cli.sessions import session_with_progress
from archline.cli.status_data import history_data, status_data
from archline.cli.status_text import history_lines, status_lines
from archline.cli.viewing import present


@click.command("status")
@click.option(
    "--history",
    "commit_count",
    type=click.IntRange(min=1, max=1_000_000),
    metavar="N",
    help="Add the overall scores of the last N commits that matter.",
)
@outside_options
@click.option(
    "--format",
    type=click.Choice(["text", "json", "badge"]),
    default="text",
    show_default=True,
    help="A badge is an SVG with the overall strict score.",
)
def command(
    commit_count: int | None, sarif_names: tuple[str, ...], linters: bool, format: str
) -> None:
    """Show each diagram's verdict, coverage, debt and scores.

    A score is the share of checked dependencies that are sound, less a cut for other debt. The
    lenient one forgives debt that is marked wontfix or false_positive, and the strict one does not.
    """
    if format == "badge" and commit_count:
        raise click.UsageError("a badge has no room for --history")
    sources = Sources(sarif_names, linters)
    notes: list[str] = []  # told once the progress line is gone
    if format == "badge":
        with session_with_progress() as session:
            svg = badge(session, sources, notes.append)
        show(svg)
    else:
        _show_status(sources, commit_count, format, notes.append)
    for note in notes:
        tell(note)


def _show_status(sources: Sources, commit_count: int | None, format: str, on_note: Tell) -> None:
    history = None
    with session_with_progress() as session:
        result = status(session, sources, on_note)
        if commit_count:
            history = score_history(session, commit_count)
    data = status_data(result)
    lines = list(status_lines(result))
    if history is not None:
        data.update(history_data(history))
        lines.extend(history_lines(history))
    present(format, data, lines)
