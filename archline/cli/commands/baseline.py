import click

from archline.app.baseline import editing_baseline, update_baseline
from archline.app.session import working_project
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import plural
from archline.checker.debt import BASELINE_FILE
from archline.checker.debt.baseline import STATUSES, UNRECORDABLE
from archline.checker.reporters.concise import headline
from archline.cli.console import ExitCode, progress, show, tell
from archline.cli.storing import as_text
from archline.hooks.workspace import Workspace


@click.group("baseline", invoke_without_command=True)
@click.option("--prune", is_flag=True, help="Only remove what is paid, and follow renames.")
@click.pass_context
def command(context: click.Context, prune: bool) -> ExitCode | None:
    """Record today's findings, so that only new ones fail.

    They go to .archline/baseline.json. Exits 1 if some cannot be recorded.
    """
    if context.invoked_subcommand:
        return None
    with progress(), working_project() as (workspace, project):
        update = update_baseline(workspace, project, add=not prune)
    before, after = ({record.id for record in records} for records in update[:2])
    counts = f"{len(after - before):,} added, {len(before - after):,} removed"
    tell(f"The baseline has {plural(len(after), 'record')}: {counts}.")
    left = [f for f in update.findings if f.code in UNRECORDABLE and f.severity == "error"]
    if left:
        tell("These cannot be recorded. Records that depend on them were left as they are.")
        show("".join(headline(finding) + "\n" for finding in left))
    return ExitCode.FINDINGS if left else ExitCode.PASSED


@command.command("mark")
@click.argument("id")
@click.argument("status", type=click.Choice(STATUSES))
@click.option("--reason", required=True, type=as_text, help="Why, for whoever reads it next.")
def mark(id: str, status: str, reason: str) -> None:
    """Set the status of the record whose id starts with ID."""
    if not reason.strip():
        raise click.UsageError("the reason must not be empty")
    with editing_baseline(Workspace.around()) as (_, records):
        matches = [at for at, record in enumerate(records) if record.id.startswith(id)]
        if len(matches) != 1:
            found = plural(len(matches), "record")
            raise ArchlineError(f"{BASELINE_FILE} has {found} with an id that starts {id}")
        record = records[matches[0]]
        records[matches[0]] = record._replace(
            notes=record.notes | {"status": status, "reason": reason}
        )
    tell(f"Marked {record.id} ({record.identity.code}) as {status}.")
