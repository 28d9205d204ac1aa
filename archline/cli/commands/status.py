from collections.abc import Iterator
from typing import Any

import click

from archline.checker.views.status import standings
from archline.cli.viewing import format_option, present, whole_report


@click.command("status")
@format_option
def command(format: str) -> None:
    """Show each diagram's verdict, coverage, debt and scores.

    A score is the share of checked dependencies that are sound. The lenient one forgives debt
    that is marked wontfix or false_positive, and the strict one does not.
    """
    report = whole_report()
    diagrams = standings(report)
    lines = (line for standing in diagrams for line in _describe(standing))
    present(format, {"verdict": report.verdict, "diagrams": diagrams}, lines)


def _describe(standing: dict[str, Any]) -> Iterator[str]:
    yield f"{standing['name'] or 'The repository'}: {standing['verdict'].replace('_', ' ')}"
    if score := standing.get("score"):
        scores = f"strict {score['strict']:.2f}%, lenient {score['lenient']:.2f}%"
        yield f"  score     {scores}, of {standing['dependencies']:,} dependencies"
    files = {"source files": standing["sourceFiles"]} if "sourceFiles" in standing else {}
    for kind, counts in (standing["coverage"] | files).items():
        yield f"  coverage  {kind}: {counts['mapped']:,} of {counts['total']:,}"
    for code, counts in standing["debt"].items():
        yield f"  debt      {code}: " + ", ".join(f"{n:,} {status}" for status, n in counts.items())
