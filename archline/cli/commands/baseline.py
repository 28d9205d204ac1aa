import click

from archline.app.baseline import RECORD_STATUSES, mark_record, update_baseline
from archline.canonical.base.wording import plural
from archline.checker.reporters.concise import headline
from archline.cli.console import ExitCode, exit_code, show, tell
from archline.cli.sessions import current_session, session_with_progress
from archline.cli.storing import as_text


@click.group("baseline", invoke_without_command=True)
@click.option("--prune", is_flag=True, help="Only remove what is paid, and follow renames.")
@click.pass_context
def command(context: click.Context, prune: bool) -> ExitCode | None:
    """Record today's findings, so that only new ones fail.

    They go to .archline/baseline.json. Exits 1 if some cannot be recorded.
    """
    if context.invoked_subcommand:
        return None
    with session_with_progress() as session:
        update = update_baseline(session, add=not prune)
    if update.notice:
        tell(update.notice)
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
@click.option("--reason", required=True, type=as_text, help="Why, for whoever reads it next.")
def mark(id: str, status: str, reason: str) -> None:
    """Set the status of the record whose id starts with ID."""
    if not reason.strip():
        raise click.UsageError("the reason must not be empty")
    record = mark_record(current_session(), id, status, reason)
    tell(f"Marked {record.id} ({record.code}) as {status}.")
