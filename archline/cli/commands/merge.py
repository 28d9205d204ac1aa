import click

from archline.app.merge import merge_files
from archline.cli.console import ExitCode, tell

_FILE = click.Path(dir_okay=False)
_MOST_NOTES = 20


@click.command("merge")
@click.argument("base", type=_FILE)
@click.argument("ours", type=_FILE)
@click.argument("theirs", type=_FILE)
@click.option(
    "--marker-size", type=click.IntRange(1, 1000), default=7, help="Length of conflict markers."
)
@click.option("--name", help="What to call the file in messages.")
def command(base: str, ours: str, theirs: str, marker_size: int, name: str | None) -> int:
    """Merge two graphs by record, writing the result over OURS.

    This is the git merge driver that `archline install` sets up. Exits 1 on a conflict.
    """
    result = merge_files(base, ours, theirs, marker_size)
    for note in result.notes[:_MOST_NOTES]:
        tell(f"{name or ours}: {note}")
    if len(result.notes) > _MOST_NOTES:
        tell(f"{name or ours}: and {len(result.notes) - _MOST_NOTES:,} more")
    return ExitCode.PASSED if result.is_clean else ExitCode.FINDINGS
