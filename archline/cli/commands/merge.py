import click

from archline.app.merge import USUAL_MARKER_SIZE, MergeRequest, merge_files
from archline.cli.console import ExitCode, exit_code, tell
from archline.cli.sessions import current_session

_FILE = click.Path(dir_okay=False)
_MOST_NOTES = 20


@click.command("merge")
@click.argument("base", type=_FILE)
@click.argument("ours", type=_FILE)
@click.argument("theirs", type=_FILE)
@click.option(
    "--marker-size",
    type=click.IntRange(1, 1000),
    default=USUAL_MARKER_SIZE,
    help="Length of conflict markers.",
)
@click.option("--name", help="What to call the file in messages.")
def command(base: str, ours: str, theirs: str, marker_size: int, name: str | None) -> ExitCode:
    """Merge two graphs by node and edge, and write over OURS.

    This is the git merge driver that `archline install` sets up. Exits 1 on a conflict.
    """
    request = MergeRequest(base=base, ours=ours, theirs=theirs, marker_size=marker_size)
    result = merge_files(current_session(), request)
    name = name or ours
    for note in result.notes[:_MOST_NOTES]:
        tell(f"{name}: {note}")
    if len(result.notes) > _MOST_NOTES:
        tell(f"{name}: and {len(result.notes) - _MOST_NOTES:,} more")
    return exit_code(failed=not result.is_clean)
