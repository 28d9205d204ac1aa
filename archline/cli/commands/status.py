from collections.abc import Iterator

import click

from archline.app.status import status
from archline.canonical.base.wording import plural
from archline.checker.views.status import Coverage, DiagramStatus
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
    if result.holds_code:
        lines.append(f"In all, {result.accounting}")
    data = {
        "verdict": result.verdict,
        "diagrams": list(map(_as_data, result.diagrams)),
        "accounting": result.accounting._asdict(),
    }
    present(format, data, lines)


def _as_data(diagram: DiagramStatus) -> dict[str, object]:
    data: dict[str, object] = {
        "name": diagram.name,
        "verdict": diagram.verdict,
        "debt": diagram.debt,
        "coverage": {kind: _coverage_data(each) for kind, each in diagram.coverage.items()},
    }
    if diagram.source_files is not None:
        data["sourceFiles"] = _coverage_data(diagram.source_files)
    if diagram.accounting is not None:
        data["accounting"] = diagram.accounting._asdict()
    if diagram.scores is not None:
        strict = diagram.scores.strict
        lenient = diagram.scores.lenient
        data["dependencies"] = strict.dependencies
        data["unsound"] = {"strict": strict.unsound, "lenient": lenient.unsound}
        data["score"] = {"strict": strict.percent, "lenient": lenient.percent}
    return data


def _coverage_data(coverage: Coverage) -> dict[str, int]:
    return {"mapped": coverage.mapped, "total": coverage.total}


def _as_lines(diagram: DiagramStatus) -> Iterator[str]:
    name = diagram.name or "The repository"
    yield f"{name}: {diagram.verdict.replace('_', ' ')}"

    if diagram.scores is not None:
        strict = diagram.scores.strict
        scores = f"strict {strict.percent:.2f}%, lenient {diagram.scores.lenient.percent:.2f}%"
        yield f"  score     {scores}, of {strict.dependencies:,} dependencies"
    if diagram.unreadable_files:
        files = plural(diagram.unreadable_files, "unreadable file")
        yield f"            at the least: all that {files} may hide counts as unsound"

    coverage_by_kind = dict(diagram.coverage)
    if diagram.source_files is not None:
        coverage_by_kind["source files"] = diagram.source_files
    for kind, coverage in coverage_by_kind.items():
        yield f"  coverage  {kind}: {coverage.mapped:,} of {coverage.total:,}"

    if diagram.accounting is not None:
        yield f"  files     {diagram.accounting}"

    for code, counts in diagram.debt.items():
        amounts = [f"{count:,} {debt_status}" for debt_status, count in counts.items()]
        yield f"  debt      {code}: {', '.join(amounts)}"
