import datetime

import click

from archline.app.debt.baseline import RECORD_STATUSES, mark_record, update_baseline
from archline.app.outside.tools import Sources, tool_runs
from archline.canonical.base.wording import plural
from archline.checker.reporters.concise import headline
from archline.cli.console import ExitCode, exit_code, show, tell
from archline.cli.outside import outside_options
from archline.cli.sessions import current_session, session_with_progress
from archline.cli.storing import as_text


@click.group("baseline", invoke_without_command=True)
@click.option(
    "--prune",
    is_flag=False,
    flag_value="",
    multiple=True,
    metavar="[TOOL]",
    help="Only remove what is paid, and follow renames. "
    "With TOOL, also remove that tool's records that are held.",
)
@outside_options
@click.pass_context
def command(
    context: click.Context, prune: tuple[str, ...], sarif_names: tuple[str, ...], linters: bool
) -> ExitCode | None:
    """Record today's findings, so that only new ones fail.

    They go to .archline/baseline.json. Exits 1 if some cannot be recorded.
    """
    if context.invoked_subcommand:
        return None
    with session_with_progress() as session:
        runs = tool_runs(session, Sources(sarif_names, linters))
        given_up = [tool.lower() for tool in prune if tool]
        update = update_baseline(session, add=not prune, runs=runs, given_up=given_up)
    for notice in update.notices:
        tell(notice)
    counts = f"{update.added:,} added, {update.removed:,} removed"
    if update.changed:
        counts += f", {update.changed:,} changed"
    tell(f"The baseline has {plural(update.total, 'record')}: {counts}.")
    if update.unrecordable:
        tell("These cannot be recorded. Records that depend on them were left as they are.")
        show("".join(headline(finding) + "\n" for finding in update.unrecordable))
    return exit_code(failed=bool(update.unrecordable))


@command.command("mark")
@click.argument("id")
@click.argument("status", type=click.Choice(RECORD_STATUSES))
@click.option("--reason", type=as_text, metavar="TEXT", help="Why, for whoever reads it next.")
@click.option(
    "--until",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="DATE",
    help="The day, such as 2027-01-31, on which it comes back to `next`.",
)
def mark(id: str, status: str, reason: str | None, until: datetime.datetime | None) -> None:
    """Set the status of the record whose id starts with ID.

    It needs a reason, unless the record is only put off with `open --until`.
    """
    if reason is None and not (status == "open" and until):
        raise click.MissingParameter(param_hint="'--reason'", param_type="option")
    if reason is not None and not reason.strip():
        raise click.UsageError("the reason must not be empty")
    day = until.date().isoformat() if until else None
    record = mark_record(current_session(), id, status, reason, day)
    words = f"Marked {record.id} ({record.code}) as {status}"
    if until:
        words += f" until {day}"
        if until.date() <= datetime.date.today():
            words += ", which has come already"
    tell(f"{words}.")
