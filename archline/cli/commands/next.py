from collections.abc import Iterator

import click

from archline.app.next import best_steps
from archline.canonical.base.wording import plural, shell_word
from archline.checker.views.next_steps import NextStep
from archline.cli.sessions import session_with_progress
from archline.cli.viewing import format_option, present

_MOST_PLACES = 10


@click.command("next", short_help="Name the debt that is most worth paying.")
@click.option("--count", type=click.IntRange(min=1), default=1, show_default=True)
@format_option
def command(count: int, format: str) -> None:
    """Name the debt that is most worth paying, with the lines to touch."""
    with session_with_progress() as session:
        steps = best_steps(session, count)
    lines: list[str] = []
    for rank, step in enumerate(steps, start=1):
        lines.extend(_as_lines(rank, step))
    data = {"next": [_as_data(step) for step in steps]}
    present(format, data, lines or ["There is no open debt."])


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
    return data
