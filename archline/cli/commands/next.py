from collections.abc import Iterator
from typing import Any

import click

from archline.canonical.base.wording import plural
from archline.checker.views.next_steps import Payment, payments
from archline.cli.viewing import format_option, present, whole_report

_MOST_LINES = 10


@click.command("next", short_help="Name the debt that is most worth paying.")
@click.option("--count", type=click.IntRange(min=1), default=1, show_default=True)
@format_option
def command(count: int, format: str) -> None:
    """Name the debt that is most worth paying, with the lines to touch."""
    best = payments(whole_report())[:count]
    lines = [line for rank, payment in enumerate(best, 1) for line in _describe(rank, payment)]
    present(format, {"next": list(map(_as_data, best))}, lines or ["There is no open debt."])


def _describe(rank: int, payment: Payment) -> Iterator[str]:
    gain = (
        f"removes {plural(len(payment.removes), 'finding')}"
        if payment.removes
        else "shrinks a tangle"
    )
    yield f"{rank}. {payment.title} ({payment.severity}; {gain})"
    yield from (f"   {reason}" for reason in payment.reasons)
    yield from (f"     {place}" for place in payment.places[:_MOST_LINES])
    if len(payment.places) > _MOST_LINES:
        yield f"     and {len(payment.places) - _MOST_LINES:,} more; --format json lists them"


def _as_data(payment: Payment) -> dict[str, Any]:
    return {
        "title": payment.title,
        "severity": payment.severity,
        "removes": len(payment.removes),
        "untangles": payment.untangles,
        "reasons": payment.reasons,
        "lines": [{"file": place.file, "line": place.line} for place in payment.places],
        "records": sorted({debt.id for debt in payment.removes if debt.id}),
    }
