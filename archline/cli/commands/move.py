from collections.abc import Iterator, Sequence

import click

from archline.app.moving.move import MoveRequest, MoveResult, move
from archline.canonical.base.files import ChangedMeanwhile
from archline.canonical.base.wording import plural
from archline.checker.model.findings import Finding
from archline.checker.refactor.moving.move import CannotMove
from archline.cli.console import ExitCode, complain, show, tell
from archline.cli.sessions import session_with_progress
from archline.cli.unified_diff import move_diff

_MOST_LISTED = 40
_LONGEST_LINE = 100


@click.command("move", short_help="Move code, and rewrite what refers to it.")
@click.argument("source", type=click.Path())
@click.argument("destination", type=click.Path())
@click.option("--diff", is_flag=True, help="Print the change as a patch, and write nothing.")
def command(source: str, destination: str, diff: bool) -> ExitCode:
    """Move a file or a folder, and rewrite the imports, refs, rules and debt that refer to it.

    It first proves that every file keeps its dependencies, and otherwise changes nothing.
    If DESTINATION is a folder that exists, SOURCE moves into it. Nothing is staged.
    """
    try:
        with session_with_progress([source]) as session:
            result = move(session, MoveRequest(source, destination, is_dry_run=diff))
    except CannotMove as refusal:
        complain(f"{refusal}\nNothing was moved.")
        return ExitCode.FINDINGS
    except ChangedMeanwhile as refusal:
        complain(f"{refusal}\nNothing was moved.")
        return ExitCode.STALE
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}\nNothing was moved.")
        return ExitCode.FAILURE
    if diff:
        show(b"".join(_patches(result)))
    for line in _summary(result, is_made=not diff):
        tell(line)
    return ExitCode.PASSED


def _patches(result: MoveResult) -> Iterator[bytes]:
    plan = result.plan
    for path in sorted({*plan.move.renames, *plan.edited}):
        old = result.before.get(path, b"")
        yield move_diff(path, plan.move.new_path(path), old, plan.edited.get(path, b""))
    for path, data in plan.created.items():
        yield move_diff(None, path, b"", data)


def _summary(result: MoveResult, *, is_made: bool) -> Iterator[str]:
    plan = result.plan
    moved, rewrote, added = ("Would move", "rewrite", "Would add")
    if is_made:
        moved, rewrote, added = ("Moved", "rewrote", "Added")
    files = plural(len(plan.edited), "file")
    yield f"{moved} {plan.move.source} to {plan.move.destination}, and {rewrote} {files}."
    for old, new in plan.move.steps.items():
        if old != plan.move.source:
            yield f"{moved} {old} along, to {new}."
    for path in plan.created:
        yield f"{added} {path}."
    yield from _listed("See to these yourself:", plan.to_check)
    mentions = [f"{each.place}: {each.line[:_LONGEST_LINE]}" for each in plan.mentions]
    yield from _listed("These still mention the old name, and are left as they are:", mentions)
    yield from _listed("The move pays:", list(map(_headline, plan.paid)))
    if plan.paid and result.has_baseline:
        yield "`archline baseline --prune` drops any records of those."
    yield from _listed("The move causes:", list(map(_headline, plan.caused)))


def _headline(finding: Finding) -> str:
    return f"{finding.place}: {finding.severity} {finding.code.name}: {finding.message}"


def _listed(heading: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield heading
    for line in lines[:_MOST_LISTED]:
        yield f"  {line}"
    if len(lines) > _MOST_LISTED:
        yield f"  and {len(lines) - _MOST_LISTED:,} more"
