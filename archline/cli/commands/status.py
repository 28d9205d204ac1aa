from collections.abc import Iterator
from typing import Any

import click

from archline.app.status import status
from archline.cli.sessions import session_with_progress
from archline.cli.viewing import format_option, present


@click.command("status")
@format_option
def command(format: str) -> None:
    """Show each diagram's verdict, coverage, debt and scores.

    A score is the share of checked dependencies that are sound. The lenient one forgives debt
    that is marked wontfix or false_positive, and the strict one does not.
    """
    with session_with_progress() as session:
        result = status(session)
    lines: list[str] = []
    for diagram in result.diagrams:
        lines.extend(_as_lines(diagram))
    present(format, {"verdict": result.verdict, "diagrams": result.diagrams}, lines)


def _as_lines(diagram: dict[str, Any]) -> Iterator[str]:
    name = diagram["name"] or "The repository"
    yield f"{name}: {diagram['verdict'].replace('_', ' ')}"

    if "score" in diagram:
        score = diagram["score"]
        scores = f"strict {score['strict']:.2f}%, lenient {score['lenient']:.2f}%"
        yield f"  score     {scores}, of {diagram['dependencies']:,} dependencies"

    coverage = dict(diagram["coverage"])
    if "sourceFiles" in diagram:
        coverage["source files"] = diagram["sourceFiles"]
    for kind, counts in coverage.items():
        yield f"  coverage  {kind}: {counts['mapped']:,} of {counts['total']:,}"

    for code, counts in diagram["debt"].items():
        amounts = [f"{count:,} {debt_status}" for debt_status, count in counts.items()]
        yield f"  debt      {code}: {', '.join(amounts)}"
