from collections.abc import Iterator

import click

from archline.app.debt.next import NextRequest, best_steps
from archline.app.outside.tools import Sources
from archline.canonical.base.wording import plural, shell_word
from archline.checker.views.next_steps import NextStep
from archline.checker.views.queue import Queue
from archline.cli.console import tell
from archline.cli.outside import outside_options
from archline.cli.sessions import session_with_progress
from archline.cli.viewing import format_option, present

_MOST_PLACES = 10
_MOST_DAYS = 3


@click.command("next", short_help="Say which findings to mend first.")
@click.option(
    "--count", type=click.IntRange(min=1), default=1, show_default=True, help="How many steps."
)
@click.option(
    "--node",
    "node_ids",
    metavar="ID",
    multiple=True,
    help="Only the debt of this node and its members. It may be repeated.",
)
@click.option(
    "--code",
    "codes",
    metavar="CODE",
    multiple=True,
    help="Only this code or tool, as in UML022, ruff/F401 or ruff. It may be repeated.",
)
@outside_options
@format_option
def command(
    count: int,
    node_ids: tuple[str, ...],
    codes: tuple[str, ...],
    sarif_names: tuple[str, ...],
    linters: bool,
    format: str,
) -> None:
    """Say which findings to mend first, with the lines to touch."""
    request = NextRequest(count, node_ids, codes, Sources(sarif_names, linters))
    notes: list[str] = []  # told once the progress line is gone
    with session_with_progress() as session:
        queue = best_steps(session, request, notes.append)
    for note in notes:
        tell(note)
    lines: list[str] = []
    for rank, step in enumerate(queue.steps, start=1):
        lines.extend(_as_lines(rank, step))
    if not lines:
        lines.append(_no_debt(request, queue))
    if queue.deferred:
        lines.append(_waiting(queue))

    deferred = []
    for day, findings in queue.deferred.items():
        deferred.append({"until": day, "findings": len(findings)})
    data = {"next": [_as_data(step) for step in queue.steps], "deferred": deferred}
    present(format, data, lines)


def _no_debt(request: NextRequest, queue: Queue) -> str:
    words = "There is no open debt"
    if request.codes:
        words += f" of {' or '.join(request.codes)}"
    if request.node_ids:
        words += f" in {' or '.join(request.node_ids)}"
    if queue.deferred:
        words += " for today"
    return f"{words}."


def _waiting(queue: Queue) -> str:
    by_day = []
    for day, findings in queue.deferred.items():
        by_day.append(f"{plural(len(findings), 'finding')} until {day}")
    if len(by_day) <= _MOST_DAYS:
        return f"Deferred: {', '.join(by_day)}."
    total = sum(map(len, queue.deferred.values()))
    return f"Deferred: {total:,} findings, until {min(queue.deferred)} to {max(queue.deferred)}."


def _as_lines(rank: int, step: NextStep) -> Iterator[str]:
    gain = "shrinks a tangle"
    if step.removes:
        gain = f"removes {plural(len(step.removes), 'finding')}"
    yield f"{rank}. {step.title} ({step.severity}; {gain})"
    for reason in step.reasons:
        yield f"   {reason}"
    if step.move:
        yield f"   {_command_of(step)}"
    for place in step.places[:_MOST_PLACES]:
        yield f"     {place}"
    if len(step.places) > _MOST_PLACES:
        yield f"     and {len(step.places) - _MOST_PLACES:,} more; --format json lists them"


def _command_of(step: NextStep) -> str:
    return " ".join(["archline move", *map(shell_word, step.move)])


def _as_data(step: NextStep) -> dict[str, object]:
    data: dict[str, object] = {
        "title": step.title,
        "severity": step.severity,
        "removes": len(step.removes),
        "untangles": step.untangles,
        "reasons": step.reasons,
        "lines": [{"file": place.file, "line": place.line} for place in step.places],
        "records": step.record_ids,
    }
    if step.move:
        data["command"] = _command_of(step)
    if step.node:
        data["node"] = step.node
    if step.is_held:
        data["held"] = True
    return data
